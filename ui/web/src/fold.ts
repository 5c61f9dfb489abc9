/** Text with its case and Unicode form evened out, for searching and comparing. */
export const fold = (text: string) => text.normalize("NFKC").toLowerCase();
