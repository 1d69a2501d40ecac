// Cells, places and sizes, as the server writes them. Columns and rows count from 0 at A1.

export const FACINGS = ["north", "east", "south", "west"];

export const cellName = (column, row) => `${String.fromCharCode(65 + column)}${row + 1}`;

export const parseCell = (cell) => ({
  column: cell.charCodeAt(0) - 65,
  row: parseInt(cell.slice(1), 10) - 1,
});

export function parsePlace(place) {
  const [cell, facing] = place.split(" ");
  return { cell, facing, ...parseCell(cell) };
}

export function parseSize(size) {
  const [columns, rows] = size.split("x").map(Number);
  return { columns, rows };
}

export function cellsOf(size) {
  const { columns, rows } = parseSize(size);
  const cell = (_, index) => cellName(index % columns, Math.floor(index / columns));
  return Array.from({ length: columns * rows }, cell);
}
