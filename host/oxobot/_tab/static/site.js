// What `oxobot site` has written of this site, and its large files.

async function fetched(name) {
  const response = await fetch(name, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name} is missing from the server`);
  return response;
}

export const site = await (await fetched("site.json")).json();

// Gives an address in this tab for each, so that no worker fetches it again, and so that the
// server need not know the type of a .wasm file.
export async function fetchLargeFiles(onProgress) {
  const allBytes = Object.values(site.sizes).reduce((sum, size) => sum + size);
  let doneBytes = 0;
  const count = (chunk, stream) => {
    onProgress((doneBytes += chunk.length), allBytes);
    stream.enqueue(chunk);
  };
  const addresses = Object.keys(site.sizes).map(async (name) => {
    const counted = (await fetched(name)).body.pipeThrough(new TransformStream({ transform: count }));
    const headers = name.endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {};
    return [name, URL.createObjectURL(await new Response(counted, { headers }).blob())];
  });
  return Object.fromEntries(await Promise.all(addresses));
}
