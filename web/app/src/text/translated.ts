/** The same keys as `T`, with any text. A key that a translation lacks or adds is a type error. */
export type Translated<T> = {
  readonly [K in keyof T]: T[K] extends string ? string : Translated<T[K]>;
};
