use super::*;
use crate::puzzle::{Heights, Shape};
use crate::testing::{rules, skyline, tuples};

fn accepts(diagram: &Diagram, line: &[u8]) -> bool {
    let mut ends = vec![(diagram.root() as u32, 0)];
    for (position, height) in line.iter().enumerate() {
        let edges = |node| {
            diagram.leaving(position, node).filter(|edge| edge.values >> (height - 1) & 1 == 1)
        };
        ends = ends
            .iter()
            .flat_map(|&(node, sum)| edges(node).map(move |edge| (edge.to, sum + edge.weight)))
            .collect();
    }
    ends.iter().any(|&(end, sum)| diagram.accepts_total(end as usize, sum as usize))
}

#[test]
fn two_skylines_and_what_they_hide_accept_the_same_lines() {
    let (shape, lines) = (Shape::boxed(1, 6).unwrap(), tuples(&[0b111111; 6], true));
    let seen = |line: &[u8]| {
        [skyline(line.iter()).sum(), skyline(line.iter().rev()).sum::<u8>()].map(u32::from)
    };
    for totals in std::collections::BTreeSet::from_iter(lines.iter().map(|line| seen(line))) {
        let [near, far] = totals.map(|total| rules::sum_diagram(&shape, total));
        let both = near.product(&far, true, |a, b| a + b, totals.iter().sum()).unwrap();
        let hidden = both.complement().unwrap();
        for line in &lines {
            assert_eq!(accepts(&both, line), accepts(&hidden, line));
            assert!(accepts(&both, line) || seen(line) != totals, "{line:?}");
        }
    }
}

#[test]
fn sets_are_found_only_where_order_does_not_matter() {
    let heights = Heights { lowest: 1, tallest: 4 };
    let adding = rules::diagram(heights, 2, 5, |_, height| Some((height.into(), 0)));
    let rising =
        rules::diagram(heights, 2, 0, |last, height| (height > last).then_some((0, height)));
    assert_eq!((adding.sets(), rising.sets()), (Some(&[0b0110, 0b1001][..]), None));
}
