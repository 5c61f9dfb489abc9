export function carriesFiles({ dataTransfer }: { dataTransfer: DataTransfer | null }): boolean {
  return dataTransfer?.types.includes("Files") ?? false;
}

/** A file that nothing takes would be opened by the browser, in place of the app. */
export function refuseDrops(page: Document): () => void {
  function refuse(event: DragEvent) {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    event.dataTransfer!.dropEffect = "none";
  }
  page.addEventListener("dragover", refuse);
  page.addEventListener("drop", refuse);
  return () => {
    page.removeEventListener("dragover", refuse);
    page.removeEventListener("drop", refuse);
  };
}
