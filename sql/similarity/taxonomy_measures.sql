-- One row is a row of the table, which has columns id_a and id_b, with the six measures that rest
-- on the hierarchy. Pairs of different parts of speech have no row. Only the measures that a query
-- selects are computed. `lineage_table` has the rows of lineages that the pairs need.
create or replace macro taxonomy_measures(pair_table, lineage_table) as table
with compared as (
    select
        asked_pairs.*, a.name as name_a, b.name as name_b,
        -- For each ancestor of a, the links from a to b through it; null unless b has it too.
        list_transform(
            a.ancestors,
            lambda ancestor, i: a.distances[i] + b.distances[list_position(b.ancestors, ancestor)]
        ) as routes,
        -- Verbs can also connect through the virtual root, unless they have no links at all (height
        -- 1).
        if(a.pos = 'v' and a.height > 1, a.min_depth + b.min_depth + 2, null) as route_over_roots,
        a.depths, a.contents, a.height, a.content + b.content as both_contents
    from (from query_table(pair_table)) as asked_pairs
    left join (from query_table(lineage_table)) as a on a.synset_id = asked_pairs.id_a
    left join (from query_table(lineage_table)) as b on b.synset_id = asked_pairs.id_b
    -- Every synset has a pos, so an id that found none is unknown.
    where starts_with(known_id(asked_pairs.id_a, a.pos), known_id(asked_pairs.id_b, b.pos))
),

-- Two verbs with no common ancestor meet at a virtual root, of depth 1 and no content. Two such
-- nouns have no score.
met as (
    select
        * exclude (routes, route_over_roots, depths, contents),
        least(list_min(routes), route_over_roots) as links,
        coalesce(
            list_max(list_transform(routes, lambda route, i: 2 * depths[i] / (route + 2 * depths[i]))),
            2 / (route_over_roots + 2)
        ) as wup,
        case when both_contents is not null and links is not null then coalesce(
            list_max(list_filter(contents, lambda c, i: routes[i] is not null and isfinite(c))), 0
        ) end as resnik
    from compared
)

select
    * exclude (links, height, both_contents),
    1 / (links + 1) as path,
    case when resnik is not null and height > 0
        then ln(greatest(2 * height / (links + 1), 1))
    end as lch,
    case when resnik is not null and (id_a = id_b or both_contents <= 2 * resnik)
        then 'infinity'::double else 1 / (both_contents - 2 * resnik)
    end as jcn,
    case when id_a = id_b or both_contents = 0 then 1 else 2 * resnik / both_contents end as lin
from met;
