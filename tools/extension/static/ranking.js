// Which passages answer a query, and in which order. searchtools.js shows them.
// PASSAGES comes from finding.py; Stemmer and stopwords from Sphinx's language_data.js.
/* global PASSAGES, Stemmer, stopwords */
/* exported search, words, likeness */

// What the points of each kind of passage are multiplied by.
const KINDS = {
  box: 1.3,
  glossary: 1.1,
  term: 1.1,
  section: 1,
  exercise: 0.8,
  figure: 0.8,
  equation: 0.6,
};
// The points for a word in a passage's names, in its text (at most) and in its code.
const FIELDS = { names: 4, text: 2, code: 0.3 };
// The points for the whole query: as a name, as one but for small words, within names or text.
const PHRASE = { name: 10, nearlyName: 4, names: 2, text: 1 };
const EQUATION_NUMBER = 20; // "(4.1)" asks for the equation, not for Theorem 4.1
const PART_OF_A_WORD = 0.3; // as in German compounds
const SHORTEST_PART = 4; // letters; fewer stand inside many words by chance
const SYNONYM = 0.45; // so that the reader's own word comes first
const SHORTEST_WITH_TYPO = 4;
const SHORTEST_WITH_TWO_TYPOS = 8;
// The mentions of a word that earn half of the text's points: so many, and more in a long passage.
const HALF_SATURATION = { mentions: 0.5, wordsPerMention: 100 };
const LEAST_SHARE = 0.05; // of the best hit's points
const FILLERS = new Set(
  `why how what which when where who do does did can get give gives i my mean means explain
  der die das des ein eine und oder von ist sind was warum wie fur mit`.split(/\s+/),
);

/** Nyström and nystrom are one word, and 3.1 is one word too. */
function words(text) {
  const plain = text
    .replace(/\\(math\w+|text\w*|operatorname|begin\{\w+|end\{\w+)|['’]s\b/g, " ")
    .toLowerCase()
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replaceAll("ß", "ss");
  return plain.match(/\b(?:\d+|[a-z])\.\d+[a-z]?|[\p{L}\p{N}]+/gu) ?? [];
}

// The stemmer would take every box that is headed "Definition" for a hit on "definite".
const stems = new Map(["definition", "definitions"].map((word) => [word, "defin"]));

/** Without its ending, and with one spelling for -ize and -ise, and for oe and ö. */
function stem(word) {
  if (!stems.has(word)) {
    const british = word.replace(/iz(?=e|ation|ing)/, "is").replace(/([aou])e(?=[^sd])/g, "$1");
    stems.set(word, new Stemmer().stemWord(british));
  }
  return stems.get(word);
}

const isFiller = (word) => FILLERS.has(word) || stopwords.includes(word);
const keywords = (text) => words(text).filter((word) => !isFiller(word));
const stemmed = (text) => keywords(text).map(stem);

/** k-mer is kmer, and "Kernel or not?" keeps its small words. */
const inOneWord = (text) => stem(words(text.replace(/^(the|an?) /i, "")).join(""));

function stemLikeness(sought, found) {
  if (found === sought) return 1;
  const isPart = sought.length >= SHORTEST_PART && found.includes(sought) && !/\d/.test(sought);
  return isPart ? PART_OF_A_WORD : 0;
}

/** 1 for the same word, less for a word that holds the sought one, and otherwise 0. */
const likeness = (sought, found) => stemLikeness(stem(sought), stem(found));

/**
 * "dynamic time warping (DTW)" is two names, a page's title is a name without its number, and
 * Theorem 14.1 (Mercer) is also "Mercer's theorem".
 */
function namesOf({ title, page, label, name, english, german }) {
  const terms = [name, ...english, ...german].flatMap((term) => term.split(/ \((.*)\)$/));
  const [, number, heading] = title.match(/^(?:(\w+)\. )?(.*)/);
  const pageKind = isNaN(number) ? "Appendix" : "Chapter";
  const pageLabel = title === page && number && `${pageKind} ${number}`;
  const spoken = name && `${name} ${label.replace(/ \S+$/, "")}`;
  const headings = [heading, label, pageLabel, spoken];
  return { terms: terms.filter(Boolean), headings: headings.filter(Boolean) };
}

function indexed(passage) {
  const { terms, headings } = namesOf(passage);
  const names = [...terms, ...headings];
  return {
    passage,
    terms,
    wholeNames: new Set(names.map(inOneWord)),
    keywordsOfNames: new Set(names.map((name) => stemmed(name).join(" ")).filter(Boolean)),
    names: stemmed([passage.title, ...terms].join(" ")),
    text: stemmed(passage.text),
    code: stemmed(passage.code),
  };
}

/** The fewest letters to add, drop, change or swap with a neighbour (Damerau–Levenshtein). */
function typosBetween(a, b) {
  const d = Array.from({ length: a.length + 1 }, (_, i) => [i]);
  for (let j = 0; j <= b.length; j++) d[0][j] = j;
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1; j <= b.length; j++) {
      const changed = d[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]);
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const swapped = isSwap ? d[i - 2][j - 2] + 1 : Infinity;
      d[i][j] = Math.min(d[i - 1][j] + 1, d[i][j - 1] + 1, changed, swapped);
    }
  }
  return d[a.length][b.length];
}

/** How often each word stands in the book. */
function vocabulary() {
  const counts = new Map();
  for (const { title, text, code, english, german } of PASSAGES) {
    for (const word of keywords([title, text, code, ...english, ...german].join(" "))) {
      counts.set(word, (counts.get(word) ?? 0) + 1);
    }
  }
  return counts;
}

/** The word itself if the book has it; otherwise the commonest of the nearest, if one is near. */
function corrected(word, counts) {
  const known = [...counts.keys()];
  if (word.length < SHORTEST_WITH_TYPO || /\d/.test(word)) return word;
  if (known.some((other) => likeness(word, other) === 1)) return word;
  // A part of a compound is no typo, unless a whole word is only one slip away.
  const isPart = known.some((other) => likeness(word, other));
  const most = word.length >= SHORTEST_WITH_TWO_TYPOS && !isPart ? 2 : 1;
  const near = known
    .filter((other) => Math.abs(other.length - word.length) <= most)
    .map((other) => ({ other, typos: typosBetween(word, other) }))
    .filter(({ typos }) => typos <= most)
    .sort((a, b) => a.typos - b.typos || counts.get(b.other) - counts.get(a.other));
  return near[0]?.other ?? word;
}

function pointsForWord(entry, sought) {
  const count = (field) => field.reduce((sum, found) => sum + stemLikeness(sought, found), 0);
  const inText = count(entry.text);
  // As in BM25: each further mention counts less, and less in a long passage.
  const { mentions, wordsPerMention } = HALF_SATURATION;
  const saturated = inText / (inText + mentions + entry.text.length / wordsPerMention);
  return (
    FIELDS.names * Math.min(count(entry.names), 1) +
    FIELDS.text * saturated +
    FIELDS.code * Math.min(count(entry.code), 1)
  );
}

function pointsForPhrase(entry, name, phrase) {
  const holds = (field) => phrase.includes(" ") && field.join(" ").includes(phrase);
  return (
    PHRASE.name * entry.wholeNames.has(name) +
    PHRASE.nearlyName * entry.keywordsOfNames.has(phrase) +
    PHRASE.names * holds(entry.names) +
    PHRASE.text * holds(entry.text) +
    EQUATION_NUMBER * (entry.passage.title.toLowerCase() === `equation (${phrase})`)
  );
}

/** For each entry: its points, and whether it holds the whole query. Rare words weigh more. */
function scores(index, query) {
  const sought = stemmed(query);
  const name = inOneWord(query) || null;
  // A lone letter or digit matches nearly everything, and makes no hit out of a query with words.
  const hasWords = sought.some((word) => word.length > 1);
  const columns = sought.map((word) => index.map((entry) => pointsForWord(entry, word)));
  const rarities = columns.map((column) => {
    const holders = column.filter(Boolean).length;
    return holders && Math.log(1 + index.length / holders);
  });
  const whole = rarities.reduce((sum, rarity) => sum + rarity, 0) || 1;
  return index.map((entry, row) => {
    const mean = (values) => values.reduce((sum, v, i) => sum + v * rarities[i], 0) / whole;
    const found = columns.map((column) => column[row]);
    const isHit = found.some((points, i) => points && (sought[i].length > 1 || !hasWords));
    const share = isHit ? mean(found.map(Boolean)) : 0;
    const points = mean(found) * share ** 2 + pointsForPhrase(entry, name, sought.join(" "));
    return { points: points * KINDS[entry.passage.kind], isWhole: found.every(Boolean) };
  });
}

/** The other names, in both languages, of the term that the query names. */
function synonyms(index, query) {
  const name = inOneWord(query);
  const isQuery = (term) => inOneWord(term) === name;
  const terms = index
    .filter(({ passage, terms }) => passage.kind !== "box" && terms.some(isQuery))
    .flatMap((entry) => entry.terms);
  return [...new Set(terms)].filter((term) => !isQuery(term));
}

/**
 * The hits, best first, each with the words that it was found by; and the query as it was read,
 * if a typo in it was mended.
 */
function search(typed) {
  const index = PASSAGES.map(indexed);
  const counts = vocabulary();
  const isName = index.some((entry) => entry.wholeNames.has(inOneWord(typed)));
  const asMeant = (word) => (isName || isFiller(word) ? word : corrected(word, counts));
  const query = words(typed).map(asMeant).join(" ");

  const literal = scores(index, query);
  const hits = literal.map(({ points }, row) => {
    const spelt = index[row].terms.filter((term) => inOneWord(term) === inOneWord(query));
    return { passage: index[row].passage, points, sought: keywords([query, ...spelt].join(" ")) };
  });
  const offer = (hit, points, name) => {
    if (hit && points > hit.points) Object.assign(hit, { points, sought: keywords(name) });
  };
  for (const synonym of synonyms(index, query)) {
    scores(index, synonym).forEach(({ points, isWhole }, row) => {
      if (isWhole) offer(hits[row], SYNONYM * points, synonym);
    });
  }
  // A row of the glossary brings along the passage that it leads to.
  PASSAGES.forEach(({ leads_to, english }, row) => {
    if (!literal[row].isWhole) return;
    for (const url of leads_to) {
      const hit = hits.find(({ passage }) => passage.url === url);
      offer(hit, SYNONYM * literal[row].points, english.join(" "));
    }
  });
  hits.sort((a, b) => b.points - a.points);
  return {
    hits: hits.filter(({ points }) => points > LEAST_SHARE * Math.min(hits[0].points, FIELDS.text)),
    mended: query === words(typed).join(" ") ? "" : query,
  };
}
