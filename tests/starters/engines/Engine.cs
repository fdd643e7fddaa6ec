using System;
using System.Linq;

class Engine {
    static readonly string Broken = Environment.GetEnvironmentVariable("BROKEN");
    static readonly bool Words = Broken == "words";
    static readonly string[] Names = "a1 b1 c1 a2 b2 c2 a3 b3 c3".Split();
    static readonly string[] Lines = ("012 345 678 036 147 258 048" + (Broken == "lines" ? "" : " 246")).Split();
    readonly int first;
    string played = "";

    public Engine(int first) { this.first = first; }
    public static int FindLine(string board) {
        var rows = Lines.Select(line => new string(line.Select(at => board[at - '0']).ToArray())).ToList();
        return rows.Contains("111") ? 1 : rows.Contains("222") ? 2 : 0;
    }
    public static Engine Load(string saved) { return new Engine(1) { played = saved }; }
    int Player(int turn) { return (first - 1 + turn) % 2 + 1; }
    public string Board() {
        var turns = "012345678".Select(at => played.IndexOf(at));
        return new string(turns.Select(turn => turn < 0 ? '.' : (char) ('0' + Player(turn))).ToArray());
    }
    public int Winner() { return FindLine(Board()); }
    public string Status() { return Winner() > 0 ? "won" : played.Length == 9 ? "drawn" : "playing"; }
    public int ToMove() { return Player(played.Length); }
    public string[] Legal() {
        return Winner() > 0 ? new string[0] : Names.Except(played.Select(at => Names[at - '0'])).ToArray();
    }
    public bool Play(string move) {
        if (!Legal().Contains(move)) return false;
        played += Array.IndexOf(Names, move);
        return true;
    }
    public string Hash() { return Board(); }
    public int[] Score() { return new[] { 0, 1 }; }
    public int[] Hand() { return new[] { 7, 6 }; }
    public string LastBoard() { return Board(); }
    public void Undo() { if (!Words) played = played.Substring(0, played.Length - 1); }
    public void Reset() { if (!Words) played = ""; }
    public string Save() { return Words ? "" : played; }
    public Engine Copy() { return Load(Save()); }
    public string BestMove() { return Words ? "a1" : Legal()[0]; }
}
