export const pictures: { href: (address: string) => string };
