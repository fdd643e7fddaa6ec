import java.util.*;

class Engine {
    static final String BROKEN = String.valueOf(System.getenv("BROKEN"));
    static final boolean WORDS = BROKEN.equals("words");
    static final List<String> NAMES = Arrays.asList("a1 b1 c1 a2 b2 c2 a3 b3 c3".split(" "));
    static final String LINES = "012345678036147258048" + (BROKEN.equals("lines") ? "" : "246");
    final int first;
    String played = "";

    Engine(int first) { this.first = first; }
    static int findLine(String board) {
        for (int at = 0; at < LINES.length(); at += 3) {
            String row = "";
            for (int next = at; next < at + 3; next++) row += board.charAt(LINES.charAt(next) - '0');
            if (row.equals("111") || row.equals("222")) return row.charAt(0) - '0';
        }
        return 0;
    }
    static Engine load(String saved) {
        Engine loaded = new Engine(1);
        loaded.played = saved;
        return loaded;
    }
    int player(int turn) { return (first - 1 + turn) % 2 + 1; }
    String board() {
        char[] board = ".........".toCharArray();
        for (int turn = 0; turn < played.length(); turn++) {
            board[played.charAt(turn) - '0'] = (char) ('0' + player(turn));
        }
        return new String(board);
    }
    int winner() { return findLine(board()); }
    String status() { return winner() > 0 ? "won" : played.length() == 9 ? "drawn" : "playing"; }
    int toMove() { return player(played.length()); }
    List<String> legal() {
        List<String> moves = new ArrayList<>(winner() > 0 ? Collections.emptyList() : NAMES);
        for (char at : played.toCharArray()) moves.remove(NAMES.get(at - '0'));
        return moves;
    }
    boolean play(String move) {
        if (!legal().contains(move)) return false;
        played += NAMES.indexOf(move);
        return true;
    }
    String hash() { return board(); }
    int[] score() { return new int[] {0, 1}; }
    int[] hand() { return new int[] {7, 6}; }
    String lastBoard() { return board(); }
    void undo() { if (!WORDS) played = played.substring(0, played.length() - 1); }
    void reset() { if (!WORDS) played = ""; }
    String save() { return WORDS ? "" : played; }
    Engine copy() { return load(save()); }
    String bestMove() { return WORDS ? "a1" : legal().get(0); }
}
