//! The solving techniques and their levels, in the order in which people learn them.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Easy,
    Medium,
    Hard,
    Expert,
    Extreme,
}

impl Level {
    pub const NAMED: [(Self, &str); 5] = [
        (Self::Easy, "easy"),
        (Self::Medium, "medium"),
        (Self::Hard, "hard"),
        (Self::Expert, "expert"),
        (Self::Extreme, "extreme"),
    ];

    pub fn easier(self) -> Option<Self> {
        Some(Self::NAMED[(self as usize).checked_sub(1)?].0)
    }

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].1
    }
}

macro_rules! techniques {
    ($($rank:literal $level:ident: $($kind:ident $name:literal),+;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Technique {
            $($($kind,)+)*
        }

        impl Level {
            pub fn hardest(self) -> Technique {
                let all = Technique::ALL.iter().copied();
                all.filter(|technique| technique.level() <= self).fold(Technique::DeadEnd, Ord::max)
            }
        }

        impl Technique {
            pub const ALL: &[Self] = &[$($(Self::$kind,)+)*];

            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|technique| technique.name() == name)
            }

            pub fn name(self) -> &'static str {
                match self {
                    $($(Self::$kind => $name,)+)*
                }
            }

            /// Techniques of one rank are tried together, once all lower ranks have found nothing.
            pub fn rank(self) -> usize {
                match self {
                    $($(Self::$kind)|+ => $rank,)*
                }
            }

            pub fn level(self) -> Level {
                match self {
                    $($(Self::$kind)|+ => Level::$level,)*
                }
            }
        }
    };
}

techniques! {
    0 Easy: DeadEnd "dead_end", Link "link";
    1 Easy: OnlyTallest "only_tallest", Staircase "staircase", Opposite "opposite", TooTall "too_tall", OneOf "one_of", Apart "apart";
    2 Easy: HiddenSingle "hidden_single", NakedSingle "naked_single", Parks "parks";
    3 Easy: Increasing "increasing", Pair "pair", LastCells "last_cells", Rising "rising", Hiding "hiding", Tallest "tallest";
    4 Medium: TooFew "too_few", TooMany "too_many", Cage "cage", Rule "rule";
    5 Medium: BoxLine "box_line";
    6 Medium: NakedPair "naked_pair", HiddenPair "hidden_pair";
    7 Medium: NoRepeat "no_repeat", MustHold "must_hold", RuleOf45 "rule_of_45";
    8 Hard: NakedTriple "naked_triple", HiddenTriple "hidden_triple";
    9 Hard: Line "line", HiddenCage "hidden_cage";
    10 Hard: Subset "subset";
    11 Expert: Fish "fish";
    12 Expert: TwoClues "two_clues";
    13 Expert: EitherWay "either_way", Skyscraper "skyscraper", TwoStringKite "two_string_kite", XyWing "xy_wing", WWing "w_wing", XyzWing "xyz_wing", Chain "chain";
    14 Expert: Contradiction "contradiction";
    15 Extreme: Search "search";
}
