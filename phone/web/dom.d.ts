// The build takes dom.js, games.js, parts.js and scores.js from the passengers' pages.
export function h(selector: string, attributes: object, ...children: unknown[]): Element;
export function show(parent: Element, ...children: unknown[]): void;
