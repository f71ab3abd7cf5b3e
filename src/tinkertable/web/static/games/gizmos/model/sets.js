// The built-in card sets, and the files that others come in.

/** @type {Record<string, {chain: string}>} the options that each was made for */
export const MADE_FOR = {
  standard: { chain: "endless" },
  cascade: { chain: "once" },
  clockwork: { chain: "endless" },
};

export const CARD_FILES = ".csv,.tsv,.txt,.xlsx,.xls,.ods";
