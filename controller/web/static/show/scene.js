// Questions that several views ask of a scene: the live state, or one step of a replay.

const CROWD = 6; // More seats than this leave no room to show every programme.

export const isCrowd = ({ seats }) => seats.length > CROWD;

export const seatOf = ({ seats }, player) => seats?.find((seat) => seat.player === player);

export const humans = ({ seats }) => seats.filter((seat) => !seat.computer);

/** What a real child or toy is being asked to do. */
export const realCall = ({ table }) => (table?.call?.simulated ? null : (table?.call ?? null));

/** How to join, if tablets can. Only the facilitator is told. */
export function invitation({ console: settings }) {
  return settings?.lan && !settings.join.problem ? settings.join : null;
}
