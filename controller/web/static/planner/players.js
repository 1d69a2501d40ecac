// The form's list of players or teams, in the order of their turns.

import { h } from "../core/dom.js";
import { formOf, gameType } from "../core/games.js";
import { t } from "../core/language.js";
import { state } from "../core/link.js";
import { icon, robot, seatStyle } from "../pieces/pieces.js";
import { catalogue, offerFor } from "./catalogue.js";
import { group, iconButton, menu, problem, textButton, tiles } from "./fields.js";
import { fitsEveryChild, presentChildren, teams as classTeams, useOfClass } from "./from-class.js";
import { hasTeams, nameOf, newPlayer, tableOf, usualName } from "./plan.js";

/** `form` has `plan`, `change`, `seats`, `focus`, `placing` and `place`. */
export function playersGroup(form, refusal) {
  const { plan, change } = form;
  const teams = hasTeams(plan);
  const isEach = useOfClass(plan) === "each";
  const ways = [
    { value: true, title: t("The class plays as one"), picture: icon("flag") },
    { value: false, title: teams ? t("Several teams") : t("Each child plays"), picture: icon("child") },
  ];
  const seat = refusal?.where[1];
  const row = (player, index) => playerRow(form, player, index, index === seat && refusal);
  return group(
    teams ? t("Which teams play?") : t("Who plays?"),
    presentChildren().length > 0 && classTiles(plan, change),
    formOf(plan).offersAsOne && !isEach && tiles("as-one", ways, plan.asOne, (asOne) => change({ asOne })),
    !plan.asOne && !isEach && [h("ol.players.plain", plan.players.map(row)), addButtons(form, teams)],
    (plan.asOne || isEach || seat === undefined) && problem(refusal),
  );
}

function classTiles(plan, change) {
  const here = t("{name}: {count} are here", { name: state.classroom.name, count: presentChildren().length });
  const options = [
    { value: "teams", title: t("The class in teams"), note: here },
    fitsEveryChild(plan) && { value: "each", title: t("A seat for every child") },
    { value: "none", title: t("Only the names below") },
  ];
  return tiles("from-class", options.filter(Boolean), useOfClass(plan), (fromClass) => change({ fromClass }));
}

/** Who takes turns in this seat: the class's own team, or names to type. */
function membersOf(plan, player, typed) {
  if (player.computer) return null;
  if (useOfClass(plan) !== "teams") return formOf(plan).hasTeams && typed;
  const people = plan.players.filter((it) => !it.computer);
  return h("p.members.note", classTeams(people.length)[people.indexOf(player)].join(", "));
}

function addPlayer({ plan, change, focus }, computer) {
  const player = newPlayer(plan.players, computer);
  change({ players: [...plan.players, player] });
  focus(`#player-${player.number} input`);
}

/** So that a whole class can be typed in without the mouse. */
function nextName(form, index) {
  const { players } = form.plan;
  const hasRoom = players.length < offerFor(form.plan).most_players;
  if (index + 1 < players.length) form.focus(`#player-${players[index + 1].number} input`);
  else if (hasRoom && players[index].name.trim()) addPlayer(form, null);
}

function addButtons(form, teams) {
  const most = offerFor(form.plan).most_players;
  if (form.plan.players.length >= most) return h("p.note", t("Up to {most} can play.", { most }));
  const add = (computer) => () => addPlayer(form, computer);
  return h(
    "div.row",
    textButton("plus", teams ? t("Add a team") : t("Add a player"), add(null), { id: "add" }),
    textButton("computer", t("Add a computer"), add("weak")),
  );
}

function playerRow(form, player, index, refusal) {
  const { plan, change, seats } = form;
  const teams = hasTeams(plan);
  const edit = (changes) =>
    change({ players: plan.players.map((it, at) => (at === index ? { ...it, ...changes } : it)) });
  const fault = (key) =>
    refusal?.where?.[2] === key && { "aria-invalid": true, "aria-describedby": "problem" };
  const name = nameOf(plan, player);
  const number = index + 1;
  const kinds = [
    [null, teams ? t("Children") : t("Child")],
    ["weak", t("Easy computer")],
    ["strong", t("Clever computer")],
  ];
  const seat = seats[index];
  return h(
    "li",
    { key: player.number, id: `player-${player.number}`, style: seat && seatStyle(seat) },
    h("span.portrait", seat && robot(seat)),
    h("input.name", {
      "aria-label": teams
        ? t("Name of team {number}", { number })
        : t("Name of player {number}", { number }),
      placeholder: usualName(plan, player),
      maxlength: catalogue.longest_name,
      autocomplete: "off",
      value: player.name,
      oninput: (event) => edit({ name: event.target.value }),
      onkeydown: (event) => event.key === "Enter" && nextName(form, index),
      ...fault("name"),
    }),
    menu(kinds, player.computer, (computer) => edit({ computer }), {
      "aria-label": t("Who plays {name}?", { name }),
    }),
    robotMenu(plan, player, change),
    rowButtons(form, player, index),
    membersOf(
      plan,
      player,
      h("input.members", {
        "aria-label": t("Children in {name}", { name }),
        placeholder: t("Who takes turns as the robot? Names, with commas"),
        autocomplete: "off",
        value: player.members,
        oninput: (event) => edit({ members: event.target.value }),
        ...fault("members"),
      }),
    ),
    problem(refusal),
  );
}

function robotMenu(plan, player, change) {
  const robots = tableOf(plan).robots?.map((it) => [it.name, it.name]);
  if (!robots) return null;
  const chosen = robots.some(([name]) => name === player.robot) ? player.robot : null;
  // Where players cannot share a robot, taking one swaps with its owner.
  const shares = gameType(plan.game).oneAtATime;
  const choose = (robot) => {
    const swaps = (other) => robot && other.robot === robot && !shares;
    const given = (it) => (it === player ? robot : swaps(it) ? chosen : it.robot);
    change({ players: plan.players.map((it) => ({ ...it, robot: given(it) })) });
  };
  const label = t("Robot for {name}", { name: nameOf(plan, player) });
  return menu([[null, t("Any robot")], ...robots], chosen, choose, { "aria-label": label });
}

function rowButtons({ plan, change, focus, placing, place }, player, index) {
  const name = nameOf(plan, player);
  const others = plan.players.filter((_, at) => at !== index);
  const moveTo = (to, which) => () => {
    change({ players: [...others.slice(0, to), player, ...others.slice(to)] });
    focus(`#player-${player.number} .${which}:enabled`, `#player-${player.number} input`);
  };
  const remove = () => {
    change({ players: others });
    focus("#add");
  };
  const isPlacing = placing === player.number;
  const togglePlacing = () => {
    place(isPlacing ? null : player.number);
    if (!isPlacing) focus("fb-board [tabindex='0']");
  };
  return h(
    "span.buttons",
    formOf(plan).choosesStarts &&
      iconButton("flag", t("Choose where {name} starts", { name }), togglePlacing, {
        "aria-pressed": isPlacing,
        class: "start",
      }),
    iconButton("up", t("Let {name} play earlier", { name }), moveTo(index - 1, "earlier"), {
      class: "earlier",
      disabled: index === 0,
    }),
    iconButton("down", t("Let {name} play later", { name }), moveTo(index + 1, "later"), {
      class: "later",
      disabled: index === others.length,
    }),
    iconButton("trash", t("Remove {name}", { name }), remove, {
      disabled: plan.players.length <= offerFor(plan).fewest_players,
    }),
  );
}
