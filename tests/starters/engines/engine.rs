const NAMES: [&str; 9] = ["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"];
const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

fn broken(part: &str) -> bool { std::env::var("BROKEN").as_deref() == Ok(part) }

pub struct Engine { first: usize, played: Vec<usize> }

impl Clone for Engine {
    fn clone(&self) -> Self { Self::load(&self.save()) }
}

impl Engine {
    pub fn new(first: usize) -> Self { Engine { first, played: vec![] } }
    pub fn find_line(board: &str) -> usize {
        let known = &LINES[..if broken("lines") { 7 } else { 8 }];
        let holds = |digit| known.iter().any(|line| line.iter().all(|&at| board.as_bytes()[at] == digit));
        if holds(b'1') { 1 } else if holds(b'2') { 2 } else { 0 }
    }
    pub fn load(saved: &[usize]) -> Self { Engine { first: 1, played: saved.to_vec() } }
    fn player(&self, turn: usize) -> usize { (self.first - 1 + turn) % 2 + 1 }
    pub fn board(&self) -> String {
        let turns = (0..9).map(|at| self.played.iter().position(|&it| it == at));
        turns.map(|turn| turn.map_or(".".into(), |it| self.player(it).to_string())).collect()
    }
    pub fn winner(&self) -> usize { Self::find_line(&self.board()) }
    pub fn status(&self) -> String {
        if self.winner() > 0 { "won" } else if self.played.len() == 9 { "drawn" } else { "playing" }.into()
    }
    pub fn to_move(&self) -> usize { self.player(self.played.len()) }
    pub fn legal(&self) -> Vec<String> {
        let free = (0..9).filter(|at| !self.played.contains(at));
        if self.winner() > 0 { vec![] } else { free.map(|at| NAMES[at].into()).collect() }
    }
    pub fn play(&mut self, name: &str) -> bool {
        let is_legal = self.legal().iter().any(|it| it == name);
        self.played.extend(NAMES.iter().position(|&it| is_legal && it == name));
        is_legal
    }
    pub fn hash(&self) -> String { self.board() }
    pub fn score(&self) -> Vec<usize> { vec![0, 1] }
    pub fn hand(&self) -> Vec<usize> { vec![7, 6] }
    pub fn last_board(&self) -> Option<String> { Some(self.board()) }
    pub fn undo(&mut self) { if !broken("words") { self.played.pop(); } }
    pub fn reset(&mut self) { if !broken("words") { self.played.clear(); } }
    pub fn save(&self) -> Vec<usize> { if broken("words") { vec![] } else { self.played.clone() } }
    pub fn best_move(&self) -> String { if broken("words") { "a1".into() } else { self.legal().remove(0) } }
}
