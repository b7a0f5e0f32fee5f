export function scoresPage(view: object): unknown[];
