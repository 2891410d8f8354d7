// Files for the student to keep. A large one arrives a piece at a time.
export function save(name, blob) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(blob);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function downloads(page) {
  let pieces = [];
  return ({ name, first, piece }) => {
    if (first) pieces = [];
    if (piece === null) return save(name, new Blob(pieces.splice(0)));
    // Messages are text, so a ZIP file comes as Base64.
    pieces.push(name.endsWith(".zip") ? Uint8Array.from(atob(piece), (byte) => byte.charCodeAt(0)) : piece);
    page.send("refresh", {}, { merge: "download" });
  };
}
