-- One row is the name of a relation: one of WordNet's, or another that this wordnet uses.
create or replace view relation_types as
select unnest([
    'antonym', 'hypernym', 'instance_hypernym', 'hyponym', 'instance_hyponym', 'holo_member',
    'holo_substance', 'holo_part', 'mero_member', 'mero_substance', 'mero_part', 'attribute',
    'derivation', 'domain_topic', 'has_domain_topic', 'domain_region', 'has_domain_region',
    'exemplifies', 'is_exemplified_by', 'entails', 'causes', 'also', 'similar', 'participle',
    'pertainym'
]) as relation
union
select relation from synset_links;

comment on view relation_types is 'A relation that may be asked for';
comment on column relation_types.relation is 'Its WN-LMF name';
