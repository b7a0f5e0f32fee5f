export function useStyleOf(view: object): void;
