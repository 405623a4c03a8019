// Finding a value among the text nodes of a page.

const ANCESTORS_SEARCHED = 3;

export function findNear(element, text) {
  for (let up = 0; element && up < ANCESTORS_SEARCHED; up++, element = element.parentElement) {
    const range = find(element, text);
    if (range) return range;
  }
  return null;
}

/** The range of an element's texts that spells `text`, white space aside. */
export function find(element, text) {
  const blank = /[\s\u200b\u200e\u200f]/g;
  const wanted = text.replace(blank, "");
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) if (!walker.currentNode.parentElement.closest("style, svg")) nodes.push(walker.currentNode);
  const parts = nodes.map((node) => node.data.replace(blank, ""));
  const start = parts.join("").indexOf(wanted);
  if (start < 0 || !wanted) return null;
  const place = (offset) => {
    let index = 0;
    while (offset >= parts[index].length) offset -= parts[index++].length;
    return [nodes[index], [...nodes[index].data.matchAll(/[^\s\u200b\u200e\u200f]/g)][offset].index];
  };
  const [range, [last, end]] = [new Range(), place(start + wanted.length - 1)];
  range.setStart(...place(start));
  range.setEnd(last, end + 1);
  return range;
}
