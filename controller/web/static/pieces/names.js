// What the games and their pieces are called.

import { t } from "../core/language.js";

export const WASTE = ["organic", "paper", "residual", "recycling"];

export const SENSORS = [
  "object-under",
  "obstacle-ahead",
  "opponent-ahead",
  "opponent-behind",
  "opponent-in-view",
];

export function gameTitle(gameName) {
  return {
    polygon: t("Polygon"),
    "easy-coding": t("Easy Coding"),
    "program-people": t("Program People"),
  }[gameName];
}

export function blockName(gameName, block) {
  if (gameName === "easy-coding") return arrowName(...block.split(" "));
  const names = {
    forward: t("Forward"),
    "forward 2": t("Forward 2"),
    "forward 3": t("Forward 3"),
    backward: t("Backward"),
    left: t("Turn left"),
    right: t("Turn right"),
    "u-turn": t("Turn round"),
    wait: t("Wait"),
    collect: t("Collect"),
    unload: t("Unload"),
    "unload a": t("Unload A"),
    "unload b": t("Unload B"),
    "unload c": t("Unload C"),
    laser: t("Laser"),
    alpha: t("Alpha"),
    beta: t("Beta"),
    place: t("Place a token"),
    shoot: t("Throw the cube"),
  };
  return names[block] ?? block;
}

function arrowName(way, count) {
  const arrow = {
    up: t("arrow|Up"),
    down: t("arrow|Down"),
    left: t("arrow|Left"),
    right: t("arrow|Right"),
  }[way];
  return count ? t("{arrow}, {count} times", { arrow, count }) : arrow;
}

export function sensorName(when) {
  return {
    "object-under": t("Something is under me"),
    "obstacle-ahead": t("A tree is just ahead"),
    "opponent-ahead": t("A robot is just ahead"),
    "opponent-behind": t("A robot is just behind"),
    "opponent-in-view": t("I can see a robot"),
  }[when];
}

export function facingName(facing) {
  return { north: t("North"), east: t("East"), south: t("South"), west: t("West") }[facing];
}

/** Without `gameName`, an obstacle is a tree. */
export function featureName({ kind, detail }, gameName) {
  const names = {
    obstacle: () => obstacleName(detail, gameName),
    garden: () => (detail ? t("{player}'s garden", { player: detail }) : t("Garden")),
    spot: () => t("Surprise waste"),
    charger: () => t("Charger"),
    bin: () => binName(detail),
    item: () => itemName(detail),
    band: () => bandName(detail),
    start: () => t("flag|Start"),
    via: () => t("Stepping stone"),
    animal: () => animalName(detail),
    platform: () => t("Platform"),
    token: () => (detail ? t("{player}'s token", { player: detail }) : t("Token")),
    cube: () => (detail ? t("{player}'s cube", { player: detail }) : t("Laser cube")),
  };
  return names[kind]?.() ?? kind;
}

function obstacleName(detail, gameName) {
  if (detail === "chair") return t("Chair");
  return gameName === "easy-coding" ? t("Bush") : t("Tree");
}

export function itemName(item) {
  return {
    flower: t("Flower"),
    organic: t("Organic waste"),
    paper: t("Paper waste"),
    residual: t("Residual waste"),
    recycling: t("Recycling waste"),
  }[item];
}

function binName(waste) {
  return {
    organic: t("Organic bin"),
    paper: t("Paper bin"),
    residual: t("Residual bin"),
    recycling: t("Recycling bin"),
  }[waste];
}

function bandName(colour) {
  return {
    blue: t("Blue side"),
    red: t("Red side"),
    yellow: t("Yellow side"),
    green: t("Green side"),
  }[colour];
}

function animalName(animal) {
  return {
    duckling: t("Duckling"),
    tadpole: t("Tadpole"),
    gosling: t("Gosling"),
    piglet: t("Piglet"),
    calf: t("Calf"),
    foal: t("Foal"),
    chick: t("Chick"),
    kitten: t("Kitten"),
    puppy: t("Puppy"),
    lamb: t("Lamb"),
    fawn: t("Fawn"),
    owlet: t("Owlet"),
  }[animal];
}
