// The deck's faces, its back, and markers. Each is drawn in a box w by h; u is a millimetre on a poker card.

#import "look.typ": *

#let index(number, u, fill: ink) = place(dx: 6.2 * u, dy: 6.6 * u, numeral(number, 8 * u, 14 * u, fill: fill))

#let face(card, w, h) = {
  let u = w / 63.5
  frame(w, h, u)
  both-ways(w, h, index(card.index, u))
  at(0mm, -h * 0.28, chevron(6 * u, 0.7 * u, gold))
  at(0mm, 0mm, numeral(card.face, 46 * u, w - 15 * u))
  at(0mm, h * 0.28, flourish(26 * u, u))
}

// Each number has its own half, with a chevron over it and a word under it to show which way is up.
#let two-ended(card, w, h) = {
  let u = w / 63.5
  let half(number, fill) = {
    let (middle, size) = (-h / 4 + 2.2 * u, calc.min(h * 0.326, 35 * u))
    index(number, u * 0.85, fill: fill)
    at(0mm, middle - size * 0.46, chevron(4.4 * u, 0.6 * u, gold))
    at(0mm, middle, numeral(number, size, w - 22 * u, fill: fill))
    at(0mm, middle + size * 0.52, caps(2.3 * u)[Initiative])
  }
  frame(w, h, u)
  at(0mm, 0mm, flourish(w - 14 * u, u))
  both-ways(w, h, half(card.ends.first(), ink), other: half(card.ends.last(), crimson))
}

// Diagonals that cross at the middle, so that they are the same under a half turn.
#let lattice(w, h, u) = {
  let (step, lean) = (5.5 * u, h * 0.36)
  let most = calc.ceil((w / 2 + lean) / step)
  let strokes = for n in range(-most, most + 1) {
    let x = w / 2 + n * step
    for side in (lean, -lean) { (curve.move((x - side, 0mm)), curve.line((x + side, h))) }
  }
  place(curve(stroke: 0.13 * u + color.mix((gold, 55%), (night, 45%), space: rgb), ..strokes))
}

#let emblem(u) = {
  at(0mm, 0mm, diamond(30 * u, 41.7 * u, fill: night, stroke: 0.22 * u + gold))
  at(0mm, 0mm, diamond(25 * u, 34.7 * u, ..if colour { (fill: gold) } else { (stroke: 0.6 * u + gold) }))
  for (turn, dy) in ((0deg, -3.9 * u), (180deg, 3.9 * u)) {
    at(0mm, dy, rotate(turn, chevron(8.6 * u, 1.7 * u, indigo)))
  }
}

#let back(card, w, h) = {
  let is-card = h > w
  let u = w / 63.5
  frame(w, h, if is-card { u } else { u * 1.2 }, if colour {
    at(0mm, 0mm, box(width: w, height: h, lattice(w, h, u)))
  })
  emblem(u)
  if look.title != "" and is-card {
    let plate = box(
      fill: night, stroke: 0.22 * u + gold, radius: 1.2 * u, inset: (x: 2 * u, y: 1.2 * u),
      text(fill: if colour { rgb("#e6c97f") } else { indigo }, weight: 600, fitted(42 * u, 7.4 * u, 5 * u, look.title)),
    )
    both-ways(w, h, at(0mm, -(h / 2 + 17.3 * u) / 2, plate))
  }
}

#let marker(card, w, h) = {
  let u = w / 38.1
  frame(w, h, u * 0.72)
  if card.number == none {
    at(0mm, -2.5 * u, text(weight: "bold", fitted(29 * u, 20 * u, 8 * u, card.name)))
  } else {
    at(0mm, -10.3 * u, text(weight: "bold", fitted(29 * u, 7.5 * u, 4.8 * u, card.name)))
    at(0mm, 1.4 * u, numeral(card.number, 16 * u, 27 * u, fill: if card.fixed { crimson } else { ink }))
  }
  at(0mm, 12 * u, caps(2.2 * u, card.foot))
}
