// Easy Coding's mission before it is confirmed: read from the mat, tapped in, or the game's own.

const PLACED = new Set(["animal", "start", "via"]);

/** The scene, with the mission that the cards propose on its board. */
export function withProposedMission(scene) {
  const mission = scene.match.outcome && scene.cards?.mission;
  if (!mission) return scene;
  const animal = mission.animal ?? scene.game.animal;
  return { ...scene, game: withMissionLaid({ ...scene.game, animal, mission }, mission) };
}

/** The game with no robots, and these cards in place of the last mission's. Any may be missing. */
export function withMissionLaid(game, { goal, start, via }) {
  const features = Object.fromEntries(
    Object.entries(game.features).map(([cell, lying]) => [
      cell,
      lying.filter(({ kind }) => !PLACED.has(kind)),
    ]),
  );
  const lay = (cell, feature) => cell && (features[cell] ??= []).push(feature);
  lay(start, { kind: "start" });
  for (const cell of via) lay(cell, { kind: "via" });
  lay(goal, { kind: "animal", detail: game.animal });
  return { ...game, features, places: {} };
}
