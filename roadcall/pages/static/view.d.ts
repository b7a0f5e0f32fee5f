// What `roadcall/pages/view.py` sends to a page. docs/screens.md says what each key is for.

type Tap = { id: string; label: string; style: string };
type Card = { art: string; name: string; about?: string; count?: number; style?: string };
type Held = Card & {
  taps: Tap[];
  place?: number;
  reason?: string;
  does?: string;
  ready?: boolean;
  instant?: boolean;
  dimmed?: boolean;
  quiet?: boolean;
};
type Hand = {
  prompt: string;
  cards: Held[];
  taps: Tap[];
  places?: number;
  urgent?: boolean;
  advice?: string;
  note?: string;
  more?: Tap[];
  pictures?: Held[];
  hints?: boolean;
};
type Standing = { name: string; colour: string; score: string; note: string };
type Bank = Standing & { cards: Card[] };
type Seat = { name: string; free: boolean };

type View = {
  stage: "lobby" | "playing" | "paused" | "over";
  heard: string;
  said: string;
  game: string;
  number: number;
  title: string;
  length: string;
  trip: string;
  me: string | null;
  seats: (Seat & { colour: string })[];
  caller: Seat & { mine: boolean };
  question: { wording: string; taps: Tap[]; ruling: boolean } | null;
  undo: Tap[];
  next: Tap[];
  winners: string[];
  result: { colours: string[]; together: boolean };
  tally: Standing[];
  hand: Hand;
  facts?: string[];
  banks?: Bank[];
  [gamesOwn: string]: any;
};
