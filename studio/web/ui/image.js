import { read } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { messageOf } from "./states.js";

/** @import { Json } from "../lib/types.js" */

const shownTypes = ["image/png", "image/jpeg", "image/gif", "image/webp", "image/avif"];

/**
 * Shows a block of a message if it is an image whose data the thread holds. One
 * that is only an address is not fetched, since that is the sender's choice.
 * @param {Json} part in the spelling of LangChain, OpenAI or Anthropic
 * @param {string} thread
 */
export function attachedImage(part, thread) {
  if (!["image", "image_url", "input_image"].includes(part?.type)) return null;
  const address = part.image_url?.url ?? part.image_url ?? part.url;
  const [, typeInAddress, dataInAddress] = /^data:([^;,]+);base64,(.*)$/s.exec(String(address)) ?? [];
  const type = typeInAddress ?? part.mime_type ?? part.mimeType ?? part.source?.media_type;
  const data = dataInAddress ?? part.base64 ?? part.data ?? part.source?.data;
  if (!shownTypes.includes(type) || (typeof data !== "string" && !part.blob)) return null;

  const element = h("div", { class: "attached" });
  /** @param {string} base64 */
  const show = (base64) => fill(element, h("img", { src: `data:${type};base64,${base64}`, alt: String(part.filename ?? "An attached image") }));
  if (typeof data === "string") return show(data);
  read("image", { thread, blob: part.blob }).then(
    (stored) => show(stored.base64),
    (error) => fill(element, h("p", { class: "faint" }, `An image cannot be shown: ${messageOf(error)}`)),
  );
  return element;
}
