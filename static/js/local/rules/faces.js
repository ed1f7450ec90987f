import { fill } from "./words.js";

/** The <svg> that goes inside a `.card`, as HTML. `faces` is that part of the page's data. The page needs the sprite. */
export function cardFace(faces, card) {
  const [number, colour, shape, shading, frame] = card;
  return fill(faces[frame ? "framed" : "plain"][number], { card, colour, shape, shading, frame });
}
