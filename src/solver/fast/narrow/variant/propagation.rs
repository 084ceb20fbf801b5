//! Runs the filters that a change has woken, and removes placed heights from their peers.

use super::filters::{
    Filter, FilterSet, Filters, Group, Kind, NO_SUM, ROW_BITS, SQUARES, SUMS, Squares,
};
use super::{equation, subsets};
use crate::model::domain::{Domain, bits};
use crate::solver::fast::lanes::{LANES, Lanes};
use crate::solver::fast::narrow::board::{Board, Layout, MAX_SIDE};

/// The number of filters after which a round ends early if a cell has been filled. Propagating the
/// houses then prunes more in less time.
const FILTERS_PER_ROUND: usize = 8;

#[derive(Clone, Copy)]
pub struct State {
    pub board: Board,
    /// The board as the filters last saw it. Filters wake on the cells where `board` differs.
    pub known: Board,
    sums: [u32; SUMS],
}

impl Default for State {
    fn default() -> Self {
        Self { board: Board::default(), known: Board::default(), sums: [!0; SUMS] }
    }
}

impl State {
    /// The initial state. `known` starts as a full board, so every missing height wakes filters.
    pub fn new(layout: &Layout, domains: &[Domain], filters: &Filters) -> Self {
        let mut board = layout.board(domains.iter().copied());
        for &(square, limit) in &filters.limits {
            board[square / LANES].0[square % LANES] &= limit as u16;
        }
        Self { board, known: layout.board(std::iter::repeat(Domain::MAX)), ..Self::default() }
    }

    #[inline(always)]
    fn cell(&self, square: u8) -> u16 {
        self.board[usize::from(square) / LANES].0[usize::from(square) % LANES]
    }

    #[inline(always)]
    fn get(&self, variable: usize) -> u32 {
        match variable.checked_sub(SQUARES) {
            None => self.board[variable / LANES].0[variable % LANES].into(),
            Some(sum) => self.sums[sum % SUMS],
        }
    }
}

pub struct Propagation {
    woken: FilterSet,
    /// `bans` has the squares that are to lose each height. `banned` has the heights with a ban.
    bans: [Squares; MAX_SIDE],
    banned: u16,
    /// Scratch space for the domains of one filter.
    cells: [u16; SQUARES],
    terms: [u32; SQUARES],
    wide: Vec<Domain>,
    scratch: Vec<u64>,
    /// Whether a cell has been filled in this round.
    has_placed: bool,
}

impl Propagation {
    pub fn new() -> Self {
        let (woken, bans, banned, wide, scratch) = Default::default();
        let (cells, terms) = ([0; SQUARES], [0; SQUARES]);
        Self { woken, bans, banned, cells, terms, wide, scratch, has_placed: false }
    }

    pub fn clear(&mut self) {
        (self.woken, self.bans, self.banned) = Default::default();
    }

    /// Wakes the filters on what has changed. Returns whether there is anything to do.
    #[inline(always)]
    pub fn note_changes<L: Lanes>(&mut self, state: &mut State, filters: &Filters) -> bool {
        let mut changed = [0_u64; 3];
        for row in 0..MAX_SIDE {
            let lanes = (L::load(&state.board[row]) ^ L::load(&state.known[row])).occupied();
            changed[row / 4] |= u64::from(lanes) << (row % 4 * LANES);
        }
        state.known = state.board;
        let mut woken = self.woken;
        for (word, &set) in changed.iter().enumerate() {
            for square in bits(set).map(|bit| 64 * word + bit) {
                filters.wake(square, state.get(square), &mut woken);
                self.note_placement(square, state.get(square) as u16, filters);
            }
        }
        self.woken = woken;
        self.banned != 0 || self.is_awake()
    }

    #[inline(always)]
    fn is_awake(&self) -> bool {
        self.woken.iter().fold(0, |all, word| all | word) != 0
    }

    #[inline(always)]
    fn note_placement(&mut self, square: usize, domain: u16, filters: &Filters) {
        let has_more_peers = filters.has_more_peers[square / LANES] >> (square % LANES) & 1 == 1;
        if has_more_peers & domain.is_power_of_two() {
            self.bans[domain.trailing_zeros() as usize] |= filters.peers[square];
            self.banned |= domain;
        }
    }

    /// Runs each woken filter at most once. The error is the index of the filter that failed.
    #[inline(always)]
    pub fn run<L: Lanes>(&mut self, state: &mut State, filters: &Filters) -> Result<(), usize> {
        self.has_placed = false;
        let mut quota = FILTERS_PER_ROUND;
        'all: for word in 0..self.woken.len() {
            let mut later = u64::MAX;
            while let Some(bit) = bits(self.woken[word] & later).next() {
                let index = 64 * word + bit;
                if self.filter::<L>(index, state, filters).is_none() {
                    return Err(index);
                }
                quota = quota.saturating_sub(1);
                if self.has_placed && quota == 0 {
                    break 'all;
                }
                later = u64::MAX << bit << 1;
            }
        }
        for bit in bits(std::mem::take(&mut self.banned).into()) {
            let (squares, height) = (std::mem::take(&mut self.bans[bit]), L::splat(1 << bit));
            for (row, words) in state.board.iter_mut().enumerate() {
                let lanes = (squares >> (row * ROW_BITS)) as u16;
                *words = L::load(words).without(height.without(L::outside(lanes))).words();
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn narrow(&mut self, variable: usize, domain: u32, state: &mut State, filters: &Filters) {
        filters.wake(variable, domain, &mut self.woken);
        if let Some(sum) = variable.checked_sub(SQUARES) {
            state.sums[sum % SUMS] = domain;
        } else {
            state.board[variable / LANES].0[variable % LANES] = domain as u16;
            state.known[variable / LANES].0[variable % LANES] = domain as u16;
            self.note_placement(variable, domain as u16, filters);
            self.has_placed |= domain.is_power_of_two();
        }
    }

    #[inline(always)]
    fn filter<L: Lanes>(
        &mut self,
        index: usize,
        state: &mut State,
        filters: &Filters,
    ) -> Option<()> {
        let Filter { squares, kind } = &filters.list[index];
        let (bit, word) = (1 << (index % 64), index / 64 % self.woken.len());
        match *kind {
            Kind::Group(ref group) => self.filter_group::<L>(squares, group, state, filters)?,
            Kind::Pair(ref partners) => {
                let mut domains = [state.cell(squares[0]), state.cell(squares[1])];
                let needed = partners.filter::<L>(&mut domains)?;
                self.cells[..2].copy_from_slice(&domains);
                self.accept(&squares[..2], needed, state, filters);
            }
            Kind::Other(ref constraint) => {
                let Self { wide, scratch, cells, .. } = self;
                wide.clear();
                wide.extend(squares.iter().map(|&square| Domain::from(state.cell(square))));
                constraint.filter(wide, scratch).then_some(())?;
                // A filter that has just filled the last cell may not have checked the result.
                let is_open = wide.iter().any(|domain| !domain.is_power_of_two());
                (is_open || constraint.filter(wide, scratch)).then_some(())?;
                cells.iter_mut().zip(wide).for_each(|(domain, left)| *domain = *left as u16);
                self.accept(squares, 0, state, filters);
            }
            Kind::Equation { ref terms, least, most } => {
                // Narrowing a term can move the bounds again, so an equation may wake itself.
                self.woken[word] &= !bit;
                let domains = &mut self.terms[..terms.len()];
                for (domain, term) in domains.iter_mut().zip(terms) {
                    *domain = state.get(term.variable);
                }
                equation::filter(terms, domains, least, most).then_some(())?;
                for (position, term) in terms.iter().enumerate() {
                    if self.terms[position] != state.get(term.variable) {
                        self.narrow(term.variable, self.terms[position], state, filters);
                    }
                }
                return Some(());
            }
        }
        self.woken[word] &= !bit;
        Some(())
    }

    #[inline(always)]
    fn filter_group<L: Lanes>(
        &mut self,
        squares: &[u8],
        &Group { ref family, sums, sum }: &Group,
        state: &mut State,
        filters: &Filters,
    ) -> Option<()> {
        let (mut open, mut count, mut placed, mut shift) = ([0; LANES], 0, 0, 0);
        for &square in squares {
            let domain = state.cell(square);
            let own = domain & u16::from(domain & domain.wrapping_sub(1) == 0).wrapping_neg();
            (open[count % LANES], self.cells[count % LANES]) = (square, domain);
            count += usize::from(own == 0);
            placed |= own;
            shift += own.trailing_zeros() as usize % LANES;
        }
        (placed.count_ones() as usize + count == squares.len()).then_some(())?;
        let before = state.sums[sum % SUMS];
        let mut left = before;
        let needed = if let (2, Some(allowed)) = (count, sums) {
            let least = subsets::least_sum(squares.len());
            let mut own = (u64::from(before & allowed) << least >> shift) as u16;
            let needed = subsets::filter_two::<L>(self.cells.first_chunk_mut()?, placed, &mut own)?;
            left = (u64::from(own) << shift >> least) as u32;
            needed
        } else {
            let sums = (sum != NO_SUM).then_some(&mut left);
            subsets::filter::<L>(&mut self.cells[..count], placed, family, sums)?
        };
        self.accept(&open[..count], needed, state, filters);
        if sum != NO_SUM && left != before {
            self.narrow(SQUARES + sum, left, state, filters);
        }
        Some(())
    }

    /// Writes the filtered domains of `squares` to the board. A `needed` height must go in one of
    /// these squares, so it is removed from the common peers of those that can hold it.
    #[inline(always)]
    fn accept(&mut self, squares: &[u8], needed: u16, state: &mut State, filters: &Filters) {
        for (position, &square) in squares.iter().enumerate() {
            if self.cells[position] != state.cell(square) {
                self.narrow(square.into(), self.cells[position].into(), state, filters);
            }
        }
        self.banned |= needed;
        for bit in bits(needed.into()) {
            let mut common = Squares::MAX;
            for (&square, &domain) in squares.iter().zip(&self.cells) {
                let all_if_absent = Squares::from(domain >> bit & 1).wrapping_sub(1);
                common &= filters.peers[usize::from(square)] | all_if_absent;
            }
            self.bans[bit] |= common;
        }
    }
}
