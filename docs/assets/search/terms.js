// Turns text into the terms that the search compares: the stem of each word that carries meaning,
// a shared term for words that mean the same, and each id whole.
(function (Search) {
  "use strict";

  const STOP_WORDS = new Set(
    `a about actually am an and any anyone anything are as at be because been being but by can
    could did do does doing for from get gets got had happen happened happens has have he her here
    him his how i if im in into is it its ive just me mine my of on or our please really she should
    so some than that thats the them then there theres these they this those to us was we were what
    whats when where whether which while why will with would you your`.split(/\s+/),
  );

  // These say little in a question, even where few pages have them.
  const WEAK_WORDS = `after all also away bit count down else even ever every game give go good keep
    kind know let like little long look make matter mean much now one only own part play right rule
    say see someone something somewhere still supposed take tell thing think time too try up use very
    want way well whole work yet`.split(/\s+/);

  // A line is a set of words and phrases that a player may use for one thing.
  const SYNONYMS = `
    tic tac turn, tictacturn, tic tac turns
    tictactactic, tic tac tactic, tictac tactic, tic tac tac tic
    tic tac toe, tictactoe, noughts and crosses, xs and os
    peg, piece, pin, token, counter, marker, bead, chip
    ball, marble, bead, piece
    level, layer, tier, floor, deck, plate, storey, platform, shelf, plane, disc
    indent, hole, dent, dimple, slot, pocket, cup, spot, space, square, cell, divot, hollow, dip, socket
    deflector, atacit, bumper, blocker, wedge, paddle, ramp, barrier, deflect, bounce, ricochet, rebound, bank, stopper, little wall, wall thing, block thing
    rotate, rotation, turn, twist, spin, spun, swivel, swing, revolve
    shoot, shot, roll, throw, flick, launch, send, fire, shooter
    place, put, drop, insert, add, stick
    row, line, line up, three in a row, four in a row, connect, align, alignment
    win, winner, victory, beat
    lose, loser
    draw, tie, tied, stalemate, deadlock, nobody wins, no one wins, no winner, nobody won, no one won, cats game
    nobody, no one, noone, neither
    pass, skip, do nothing, sit out, miss a turn, miss a go, miss my turn, miss my go, forfeit
    opponent, other player, other person, someone else, somebody else, enemy, rival, friend, brother, sister, son, daughter, wife, husband, dad, mum, mom, grandma, grandpa, kid, partner, their, his, her, other colour, other guy
    both, each of us, at the same time, same time, simultaneous, simultaneously, two players, two people, two of us, at once
    first, start, begin, starter, open, lead, kick off
    foul, penalty, fault, illegal, invalid, bad shot
    allow, legal, ok, okay, permit, may, valid, fair, cheat
    must, have to, has to, need, require, compulsory, mandatory, force, optional
    knock, bump, hit, push, displace, dislodge, nudge, shove, bash, smash, smack, whack, clip, strike, collide, kick
    off the board, fall off, fly off, roll off, go off, jump out, jump off, fly out, off the table, on the floor, out of the dish, out of the bowl, out of bounds, over the edge, over the rim, leave the board, bounce out
    half way, halfway, half, 180, midway, halfway mark, half a lap, midpoint
    short, not far enough, weak, soft, gentle, less than half, not reach
    early, soon, before, straight away, right away
    lap, circuit, loop, orbit, circle, go round, go around, all the way round, all the way around
    direction, clockwise, anticlockwise, counterclockwise, either way, which way, other way, left or right
    back, undo, reverse, revert, restore, return, reset, cancel
    replay, redo, restart, start over, start again, play again, do over, repeat, rematch
    run out, no more, none left, none remaining, no pegs remaining, no balls remaining, used up, used all, no pegs left, no balls left, out of pegs, out of balls, out of pieces, out of marbles, empty tray, empty hand, all gone
    full, fill, all nine, all 9
    empty, blank, vacant, free, bare
    occupied, taken, already
    bottom, base, lowest, ground
    top, upper, highest, above
    under, underneath, below, beneath, gravity, support, float
    diagonal, diagonally, slant, slope, stair, staircase, step, climb
    vertical, vertically, upright, straight up, straight down, stack, tower, pillar, on top of each other
    horizontal, horizontally, flat, across
    through the levels, across levels, across layers, different levels, different layers, between levels, between layers, multiple levels, multiple layers, 3d
    exactly, precisely, dead on, bang on, spot on
    middle, centre, center
    rim, edge, wall, side
    quarter, 90, ninety
    double, two rows, two lines
    triple, three rows, three lines
    score, point, prize, reward, worth
    capture, captured, steal, balls won, won ball, take a ball
    end, finish, over, stop
    forever, for ever, endless, endlessly, never end, stall, limit, keep turning, keep spinning, keep rotating
    settle, rest, land, stop, end up
    briefly, moment, momentarily, second, instant, temporarily, split second
    swap, switch, exchange, trade
    accident, accidentally, mistake, unintentionally, wrong
    player, people, person
    move, shift, reposition, relocate, adjust
    next, new, following, later
    continue, play on, keep playing, keep going, carry on, go on
    left, remaining, leftover, spare, extra
    most, max, maximum
    fewest, min, minimum
    board, grid, cube, dish, bowl
    how many, number of, how much
    colour, color
    how to play, how do i play, how do we play, how do you play, how is it played
    get started, quick start, quickstart, beginner`;

  const SAME_WORD = Object.fromEntries(
    `won:win lost:lose fell:fall fallen:fall flew:fly flies:fly went:go goes:go gone:go going:go
    gave:give ran:run made:make took:take threw:throw thrown:throw sent:send began:begin drawn:draw drew:draw
    tied:tie kept:keep came:come struck:strike stuck:stick used:use using:use around:round 1:one
    2:two 3:three 4:four 5:five 6:six 7:seven 9:nine 16:sixteen didnt:not doesnt:not dont:not
    cant:not cannot:not isnt:not wont:not wasnt:not never:not no:not`
      .split(/\s+/)
      .map((pair) => pair.split(":")),
  );

  // Enough to bring place, places, placed and placing together.
  function stem(written) {
    const word = Object.hasOwn(SAME_WORD, written) ? SAME_WORD[written] : written;
    return word
      .replace(/(?<=..)ies$/, "y")
      .replace(/(?<=..[^su])s$/, "")
      .replace(/(?<=[aeiouy].+|..[aeiouy])(ing|ed)$/, "")
      .replace(/(?<=...)e$/, "")
      .replace(/(?<=..)([bdgmnprt])\1$/, "$1");
  }

  const plain = (text) =>
    text
      .normalize("NFKD")
      .toLowerCase()
      .replace(/['’]s\b|['’]|\p{M}/gu, "");
  const wordsOf = (text) => plain(text).match(/[\p{L}\p{N}]+/gu) ?? [];

  // Such as turn.line.slant, take_back or --known-failures.
  const idsOf = (text) =>
    plain(text).match(/--[a-z][\w-]*|\b[a-z][\w-]*(?:[._/][a-z][\w-]*)+/g) ?? [];

  // From a phrase's stems to the terms of the sets that hold it.
  const SHARED = new Map();
  for (const line of SYNONYMS.trim().split(/\n\s*/)) {
    const phrases = line.split(", ");
    for (const phrase of phrases) {
      const key = wordsOf(phrase).map(stem).join(" ");
      SHARED.set(key, new Set(SHARED.get(key)).add(`~${phrases[0]}`));
    }
  }
  const LONGEST_PHRASE = 5;
  const GAME_NAMES = ["~tic tac turn", "~tictactactic", "~tic tac toe"];
  const WEAK_STEMS = new Set(WEAK_WORDS.map(stem));

  // A Map from each term to its weight. A word with synonyms gives most of its weight to them.
  function termsOf(words) {
    const terms = new Map();
    const add = (term, weight) => terms.set(term, Math.max(weight, terms.get(term) ?? 0));
    const stems = words.map(stem);
    for (let at = 0; at < words.length; at++) {
      let isName = false;
      for (let length = Math.min(LONGEST_PHRASE, words.length - at); length && !isName; length--) {
        const shared = SHARED.get(stems.slice(at, at + length).join(" ")) ?? new Set();
        for (const term of shared) add(term, 1 / Math.sqrt(shared.size));
        // The "turn" of Tic Tac Turn is no rotation.
        isName = GAME_NAMES.some((name) => shared.has(name));
        if (isName) at += length - 1;
      }
      if (isName || STOP_WORDS.has(words[at])) continue;
      add(stems[at], SHARED.has(stems[at]) ? 0.25 : WEAK_STEMS.has(stems[at]) ? 0.35 : 0.8);
    }
    return terms;
  }

  const COMMON_WORDS = [
    ...STOP_WORDS,
    ...WEAK_WORDS,
    ...Object.keys(SAME_WORD),
    ...wordsOf(SYNONYMS),
  ];
  Object.assign(Search, { COMMON_WORDS, stem, wordsOf, idsOf, termsOf });
})((globalThis.Search ??= {}));
