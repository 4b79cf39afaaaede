import { createContext } from "react";
import type { Person } from "./people.ts";

/** What a press on a label or on a row's button is about. With neither id, it is somebody new. */
export interface Subject {
  readonly speakerId?: string;
  readonly rowId?: string;
  /** The row stands for its whole paragraph. */
  readonly paragraph?: boolean;
}

/** The meeting's speakers. Their shares change with every row, so rows must not read this. */
export const PeopleContext = createContext<readonly Person[]>([]);

/** Opens the dialog about a subject. A page that can only be read has none. */
export const OpenContext = createContext<((subject: Subject) => void) | undefined>(undefined);
