#include <cstdlib>
#include <string>
#include <vector>

const std::string BROKEN = std::getenv("BROKEN") ? std::getenv("BROKEN") : "";

struct Engine {
    int first;
    std::string played;

    explicit Engine(int first, std::string played = "") : first(first), played(played) {}
    Engine(const Engine& other) : first(other.first), played(other.save()) {}
    static int find_line(const std::string& board) {
        for (auto line : {"012", "345", "678", "036", "147", "258", "048", BROKEN == "lines" ? "048" : "246"}) {
            std::string row = {board[line[0] - '0'], board[line[1] - '0'], board[line[2] - '0']};
            if (row == "111" || row == "222") return row[0] - '0';
        }
        return 0;
    }
    static Engine load(const std::string& saved) { return Engine(1, saved); }
    int player(size_t turn) const { return (first - 1 + turn) % 2 + 1; }
    std::string board() const {
        std::string board(9, '.');
        for (size_t turn = 0; turn < played.size(); turn++) board[played[turn] - '0'] = '0' + player(turn);
        return board;
    }
    int winner() const { return find_line(board()); }
    std::string status() const { return winner() ? "won" : played.size() == 9 ? "drawn" : "playing"; }
    int to_move() const { return player(played.size()); }
    std::vector<std::string> legal() const {
        std::vector<std::string> moves;
        for (int at = 0; at < 9 && !winner(); at++) {
            if (board()[at] == '.') moves.push_back({char('a' + at % 3), char('1' + at / 3)});
        }
        return moves;
    }
    bool play(const std::string& move) {
        int at = move[0] - 'a' + 3 * (move[1] - '1');
        if (winner() || board()[at] != '.') return false;
        played += char('0' + at);
        return true;
    }
    int hash() const {
        int hash = 0;
        for (char it : board()) hash = 3 * hash + (it == '.' ? 0 : it - '0');
        return hash;
    }
    std::vector<int> score() const { return {0, 1}; }
    std::vector<int> hand() const { return {7, 6}; }
    std::string last_board() const { return board(); }
    void undo() { if (BROKEN != "words") played.pop_back(); }
    void reset() { if (BROKEN != "words") played.clear(); }
    std::string save() const { return BROKEN == "words" ? "" : played; }
    std::string best_move() const { return BROKEN == "words" ? "a1" : legal()[0]; }
};
