-- The rules of WordNet's Morphy, as a list of [pos, ending of the inflection, ending of the stem].
create or replace macro suffix_rules() as [
    ['n', 's', ''], ['n', 'ses', 's'], ['n', 'ves', 'f'], ['n', 'xes', 'x'], ['n', 'zes', 'z'],
    ['n', 'ches', 'ch'], ['n', 'shes', 'sh'], ['n', 'ies', 'y'], ['n', 'men', 'man'],
    ['n', 'sful', 'ful'], ['n', 'sesful', 'sful'], ['n', 'vesful', 'fful'], ['n', 'xesful', 'xful'],
    ['n', 'chesful', 'chful'], ['n', 'shesful', 'shful'], ['n', 'iesful', 'yful'],
    ['v', 's', ''], ['v', 'ies', 'y'], ['v', 'es', ''], ['v', 'ed', 'e'], ['v', 'ed', ''],
    ['v', 'ing', 'e'], ['v', 'ing', ''],
    ['a', 'er', ''], ['a', 'est', ''], ['a', 'er', 'e'], ['a', 'est', 'e']
];
