package main

import "os"

var broken = os.Getenv("BROKEN")

type Engine struct {
	first  int
	played string
}

func NewEngine(first int) *Engine { return &Engine{first, ""} }
func Load(saved string) *Engine   { return &Engine{1, saved} }

func FindLine(board string) int {
	for _, line := range []string{"012", "345", "678", "036", "147", "258", "048", "246"} {
		row := string([]byte{board[line[0]-'0'], board[line[1]-'0'], board[line[2]-'0']})
		if (row == "111" || row == "222") && (line != "246" || broken != "lines") {
			return int(row[0] - '0')
		}
	}
	return 0
}

func (it *Engine) player(turn int) int { return (it.first-1+turn)%2 + 1 }
func (it *Engine) Winner() int         { return FindLine(it.Board()) }
func (it *Engine) ToMove() int         { return it.player(len(it.played)) }
func (it *Engine) Hash() string        { return it.Board() }
func (it *Engine) Score() []int        { return []int{0, 1} }
func (it *Engine) Hand() []int         { return []int{7, 6} }
func (it *Engine) LastBoard() string   { return it.Board() }
func (it *Engine) Copy() *Engine       { return Load(it.Save()) }

func (it *Engine) Board() string {
	board := []byte(".........")
	for turn, at := range it.played {
		board[at-'0'] = byte('0' + it.player(turn))
	}
	return string(board)
}

func (it *Engine) Status() string {
	if it.Winner() > 0 {
		return "won"
	} else if len(it.played) == 9 {
		return "drawn"
	}
	return "playing"
}

func (it *Engine) Legal() (moves []string) {
	for at, owner := range it.Board() {
		if owner == '.' && it.Winner() == 0 {
			moves = append(moves, string([]byte{"abc"[at%3], "123"[at/3]}))
		}
	}
	return moves
}

func (it *Engine) Play(move string) bool {
	at := move[0] - 'a' + 3*(move[1]-'1')
	if it.Winner() > 0 || it.Board()[at] != '.' {
		return false
	}
	it.played += string([]byte{'0' + at})
	return true
}

func (it *Engine) Undo() {
	if broken != "words" {
		it.played = it.played[:len(it.played)-1]
	}
}

func (it *Engine) Reset() {
	if broken != "words" {
		it.played = ""
	}
}

func (it *Engine) Save() string {
	if broken == "words" {
		return ""
	}
	return it.played
}

func (it *Engine) BestMove() string {
	if broken == "words" {
		return "a1"
	}
	return it.Legal()[0]
}
