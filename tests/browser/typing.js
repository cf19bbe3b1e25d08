/** Replaces what a box holds one keystroke at a time, so that losing the focus loses keys. */
export async function type(box, text) {
  await box.press("ControlOrMeta+a");
  await box.page().keyboard.type(text, { delay: 30 });
}
