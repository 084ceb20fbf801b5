//! Alternating inference chains (AICs).
//!
//! A chain starts from the claim that a cell lacks some height. A strong link leads from such a
//! claim to a height that is then placed, and a weak link from there to one that is then ruled out.
//! Links come from cells, houses and clues. The last link is strong, so one of the chain's two ends
//! is true, and a height that would rule out both is wrong. A strong link may also leave further
//! heights open, which are called fins. They count as ends too, as in an XYZ-wing.

use std::collections::BTreeSet;
use std::iter::successors;
use std::sync::OnceLock;

use super::deduce::filtered;
use super::instances::Instances;
use super::joint::with;
use super::marks::Marks;
use super::trim::{Entry, Grounds};
use super::{Effect, Step, Technique, Use};
use crate::model::domain::{Domain, bits, is_single};
use crate::task::pause;

/// The most strong links in a chain that has a name.
const NAMED: usize = 3;

/// The searches in order, each with the fewest and the most strong links, and the most fins.
const SEARCHES: [([usize; 2], usize); 4] =
    [([1, 1], usize::MAX), ([2, NAMED], 0), ([2, NAMED], 2), ([NAMED + 1, 8], 0)];

/// Where a link comes from. A clue is given by its index in `Instances::links`.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    Cell,
    House(usize),
    Clue(usize),
}

/// A claim, and the link that leads to it. The first claim's link comes from the suspect.
type Link = (Source, Effect);

/// The claims that one source links to some claim.
type Claims = (Source, Vec<Effect>);

pub struct Chains<'a> {
    instances: &'a Instances,
    marks: &'a Marks,
    /// The results of [`Self::consequences`].
    known: Vec<OnceLock<Vec<Claims>>>,
}

impl<'a> Chains<'a> {
    pub fn new(instances: &'a Instances, marks: &'a Marks) -> Self {
        let claims = 2 * marks.domains.len() * instances.houses.side();
        Self { instances, marks, known: vec![OnceLock::new(); claims] }
    }

    /// The step of the shortest chain that rules out one of the `suspects`.
    pub async fn shortest(&self, suspects: &[Effect]) -> Option<Entry> {
        for ([fewest, mut most], fins) in SEARCHES {
            let mut best = None;
            for &suspect in suspects {
                pause().await;
                if let Some(links) = self.search(suspect, [most, fins])
                    && self.is_consistent(&links)
                {
                    // A short chain without a name may still give way to a named one that is as long.
                    let (entry, length) = (self.entry(&links, suspects), links.len() / 2);
                    let may_give_way = entry.step.technique == Technique::Chain && length <= NAMED;
                    if best.is_none() || !may_give_way || length < most {
                        (most, best) = (length - usize::from(!may_give_way), Some(entry));
                    }
                }
                if most < fewest {
                    break;
                }
            }
            if best.is_some() {
                return best;
            }
        }
        None
    }

    /// What each source makes of `claim`. If that places a height, all the claims of a list follow.
    /// If it rules one out, at least one claim of each list follows.
    fn consequences(&self, claim: Effect) -> &[Claims] {
        let (Effect { cell, heights, is_placement }, houses) = (claim, &self.instances.houses);
        let (domains, index) =
            (&self.marks.domains, cell * houses.side() + heights.ilog2() as usize);
        let each = move |cell, set| {
            bits(set).map(move |bit| Effect {
                cell,
                heights: 1 << bit,
                is_placement: !is_placement,
            })
        };
        self.known[2 * index + usize::from(is_placement)].get_or_init(|| {
            let mut lists = vec![(Source::Cell, each(cell, domains[cell] & !heights).collect())];
            for own in houses.of(cell).iter().filter(|_| heights & houses.unrepeated() != 0) {
                let peers = houses.members(own.house());
                let rivals = peers
                    .filter(|&peer| peer != cell)
                    .flat_map(|peer| each(peer, domains[peer] & heights));
                lists.push((Source::House(own.house()), rivals.collect()));
            }
            for (index, clue) in self.instances.links.iter().enumerate() {
                let Some(at) = clue.scope.iter().position(|&own| own == cell) else { continue };
                let kept = domains[cell] & if is_placement { heights } else { !heights };
                let after = filtered(clue, houses, &with(&clue.read(domains), at, kept));
                for (&other, &left) in clue.scope.iter().zip(after.iter().flatten()) {
                    if other != cell && left != domains[other] && (is_placement || is_single(left))
                    {
                        let set = if is_placement { domains[other] & !left } else { left };
                        lists.push((Source::Clue(index), each(other, set).collect()));
                    }
                }
            }
            lists
        })
    }

    /// The weak links from placing the height of `suspect`.
    fn weak_links(&self, suspect: Effect) -> impl Iterator<Item = Link> {
        let lists = self.consequences(suspect.negated()).iter();
        lists.flat_map(|(source, claims)| claims.iter().map(|&claim| (*source, claim)))
    }

    /// Breadth-first search for a chain whose ends `suspect` rules out. `room` is the most strong
    /// links and the most fins.
    fn search(&self, suspect: Effect, room: [usize; 2]) -> Option<Vec<Link>> {
        // An item of the queue has a link, the index of the item before it, and the room left.
        let mut queue = Vec::from_iter(self.weak_links(suspect).map(|link| (link, None, room)));
        let mut lost: Vec<Domain> = vec![0; self.marks.domains.len()];
        queue.iter().for_each(|((_, claim), ..)| lost[claim.cell] |= claim.heights);
        let is_end = |claim: &Effect| lost[claim.cell] & claim.heights != 0;
        let (mut reached, mut next) = ([lost.clone(), vec![0; lost.len()]], 0);
        while let Some(&((_, from), _, [strong @ (1..), fins])) = queue.get(next) {
            for (source, claims) in self.consequences(from) {
                // A strong link leads to one claim of its list. All the others must be fins.
                let mut open = claims.iter().filter(|claim| !is_end(claim));
                let (following, left) = if from.is_placement {
                    (&claims[..], [strong, fins])
                } else if claims.len().saturating_sub(1) <= fins
                    && let Some(only) = open.next().or(claims.first())
                    && open.next().is_none()
                {
                    (std::slice::from_ref(only), [strong - 1, fins - (claims.len() - 1)])
                } else {
                    continue;
                };
                for &claim in following {
                    let seen = &mut reached[usize::from(claim.is_placement)][claim.cell];
                    if std::mem::replace(seen, *seen | claim.heights) & claim.heights == 0 {
                        queue.push(((*source, claim), Some(next), left));
                        if claim.is_placement && is_end(&claim) {
                            let back = successors(queue.last(), |item| queue.get(item.1?));
                            return Some(
                                Vec::from_iter(back).iter().rev().map(|item| item.0).collect(),
                            );
                        }
                    }
                }
            }
            next += 1;
        }
        None
    }

    /// The start of a chain and its fins, all of which it supposes to be ruled out.
    fn supposed(&self, links: &[Link]) -> Vec<Effect> {
        let mut supposed = vec![links[0].1];
        for pair in links.chunks(2).filter(|pair| !matches!(pair[1].0, Source::Clue(_))) {
            let lists = self.consequences(pair[0].1).iter().filter(|list| list.0 == pair[1].0);
            for &fin in lists.flat_map(|list| &list.1).filter(|&&claim| claim != pair[1].1) {
                supposed.extend((!supposed.contains(&fin.negated())).then_some(fin.negated()));
            }
        }
        supposed
    }

    /// A chain that places a height which it also rules out is sound, but reads like a mistake.
    fn is_consistent(&self, links: &[Link]) -> bool {
        let claims = Vec::from_iter(links.iter().map(|link| link.1).chain(self.supposed(links)));
        !claims.iter().any(|claim| claims.contains(&claim.negated()))
    }

    /// The step by which `links` rule out all the `suspects` that they can.
    fn entry(&self, links: &[Link], suspects: &[Effect]) -> Entry {
        let supposed = self.supposed(links);
        let ends = [&supposed[..], &[links[links.len() - 1].1.negated()]].concat();
        let (mut effects, mut closing) = (Vec::new(), Vec::new());
        for &suspect in suspects {
            let to_end = |end: &Effect| self.weak_links(suspect).find(|link| link.1 == *end);
            if let Some(own) = ends.iter().map(to_end).collect::<Option<Vec<_>>>() {
                effects.push(suspect);
                closing.extend(own);
            }
        }
        let mut trial = vec![Step::new(Technique::Link, Vec::new(), supposed)];
        trial.extend(
            links[1..]
                .iter()
                .map(|link| Step::new(Technique::Link, self.uses(&[*link]), vec![link.1])),
        );
        trial.push(Step::new(Technique::Link, self.uses(&closing), Vec::new()));
        let all = [&links[1..], &closing].concat();
        let step = Step {
            trial,
            ..Step::new(self.name(links, &closing, &ends), self.uses(&all), effects)
        };
        Entry { step, grounds: Grounds::Gone(self.gone(&all)), options: 1 }
    }

    fn uses(&self, links: &[Link]) -> Vec<Use> {
        let own = |link: &Link| match link.0 {
            Source::Cell => Vec::new(),
            Source::House(house) => vec![Use::House(house)],
            Source::Clue(index) => self.instances.links[index].uses.clone(),
        };
        Vec::from_iter(BTreeSet::from_iter(links.iter().flat_map(own)))
    }

    /// For each cell, the heights that earlier steps must have ruled out for `links` to hold.
    fn gone(&self, links: &[Link]) -> Vec<Domain> {
        let Marks { domains, obvious, .. } = self.marks;
        let read = |cell: usize, &(source, claim): &Link| match source {
            Source::Cell if claim.is_placement && claim.cell == cell => !0,
            Source::House(house)
                if claim.is_placement && self.instances.houses.contains(house, cell) =>
            {
                claim.heights
            }
            Source::Clue(index) if self.instances.links[index].scope.contains(&cell) => !0,
            Source::Cell | Source::House(_) | Source::Clue(_) => 0,
        };
        let all_read = |cell| links.iter().fold(0, |all, link| all | read(cell, link));
        (0..domains.len()).map(|cell| all_read(cell) & obvious[cell] & !domains[cell]).collect()
    }

    /// The name under which players know a chain of this form.
    fn name(&self, links: &[Link], closing: &[Link], ends: &[Effect]) -> Technique {
        // A letter for each link: a cell, a row, a column, another house or a clue.
        let letter = |link: &Link| match link.0 {
            Source::Cell => '.',
            Source::House(house) => ['r', 'c', 'h'][(house / self.instances.houses.side()).min(2)],
            Source::Clue(_) => '?',
        };
        let form = String::from_iter(links[1..].iter().map(letter));
        let has_one_height = ends.iter().all(|end| end.heights == ends[0].heights);
        match (&*form, &*form.replace(['r', 'c'], "h"), ends) {
            (_, "." | "h", _) => Technique::EitherWay,
            _ if closing.iter().any(|link| letter(link) == '?') => Technique::Chain,
            _ if !has_one_height => Technique::Chain,
            ("rcr" | "crc", _, [_, _]) => Technique::Skyscraper,
            ("rhc" | "chr", _, [_, _]) => Technique::TwoStringKite,
            (_, ".h.h.", [_, _]) => Technique::XyWing,
            (_, ".h.h.", [_, fin, _]) if fin.cell == links[3].1.cell => Technique::XyzWing,
            (_, ".hhh.", [_, _]) => Technique::WWing,
            _ => Technique::Chain,
        }
    }
}
