// A page to read.
import { mountWidgets } from "./cells.js";

// On a phone the menu comes before the text, and so starts folded.
if (matchMedia("(width < 60rem)").matches)
  document.querySelector(".site [open]")?.removeAttribute("open");
await mountWidgets();
