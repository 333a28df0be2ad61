// Colours, ornaments and ways of setting text that every drawing shares.

#let look = json(bytes(sys.inputs.look))
#let colour = look.style == "colour"

#let ink = rgb("#1d1a2b")
#let gold = rgb("#c9a24b")
#let crimson = rgb("#a3242f")
#let indigo = rgb("#26224a")
#let ivory = if colour { rgb("#fbf6e9") } else { white }
#let night = if colour { indigo } else { white }
#let bronze = rgb("#80621f") // gold dark enough for small words
#let grey = rgb("#5d596b")

// Content with its middle this far from the middle of its parent.
#let at(dx, dy, body) = place(center + horizon, dx: dx, dy: dy, body)

// Content, and again under a half turn.
#let both-ways(w, h, body, other: auto) = {
  place(box(width: w, height: h, body))
  place(rotate(180deg, box(width: w, height: h, if other == auto { body } else { other })))
}

#let diamond(w, h, ..paint) = polygon(..paint, (w / 2, 0mm), (w, h / 2), (w / 2, h), (0mm, h / 2))

#let chevron(w, thickness, paint) = curve(
  stroke: (paint: paint, thickness: thickness, cap: "round", join: "round"),
  curve.move((0mm, w / 2)),
  curve.line((w / 2, 0mm)),
  curve.line((w, w / 2)),
)

// A gold line with a small diamond in the middle.
#let flourish(w, u) = box(width: w, height: 2.4 * u, {
  let arm = line(length: w / 2 - 3.2 * u, stroke: 0.22 * u + gold)
  place(left + horizon, arm)
  place(right + horizon, arm)
  at(0mm, 0mm, diamond(3.4 * u, 2.4 * u, fill: gold))
})

// The gold line just inside a card's edge.
#let frame(w, h, u, ..paint) = at(0mm, 0mm, box(
  width: w - 7 * u, height: h - 7 * u, radius: 2.4 * u, stroke: 0.35 * u + gold, clip: true, ..paint,
))

#let caps(size, body, fill: bronze) = text(size, fill: fill, weight: 600, tracking: 0.14em, upper(body))

// Room round the dash of a range keeps it apart from a minus.
#let ranged(words) = words.split("–").map(text).join(h(0.05em) + "–" + h(0.05em))

#let arrow = box(width: 1.1em, height: 0.62em, {
  let pen = (paint: bronze, thickness: 0.06em, cap: "round", join: "round")
  place(curve(
    stroke: pen,
    curve.move((0em, 0.31em)), curve.line((1.1em, 0.31em)),
    curve.move((0.85em, 0.09em)), curve.line((1.1em, 0.31em)), curve.line((0.85em, 0.53em)),
  ))
})

// One line, made smaller if it is too wide.
#let squeezed(w, body) = context {
  let natural = measure(body).width
  if natural <= w { body } else { scale(w / natural * 100%, reflow: true, box(width: natural + 0.1pt, body)) }
}

// A block at the largest text size, up to this one, at which it fits.
#let shrunk(w, h, size, body, unbroken: none) = context {
  let widest = measure(text(size, unbroken)).width
  let size = if widest > w { size * (w / widest) * 0.99 } else { size }
  while measure(block(width: w, text(size, body))).height > h and size > 2pt { size *= 0.95 }
  block(width: w, height: h, text(size, body))
}

// A person's words in a box: on one line if they nearly fit, and otherwise wrapped.
#let fitted(w, h, size, words) = context {
  set align(center + horizon)
  set par(leading: 0.42em)
  if measure(text(size, words)).width * 0.7 <= w {
    block(width: w, height: h, squeezed(w, text(size, words)))
  } else {
    let parts = words.split(" ").map(word => word.clusters().chunks(20).map(array.join))
    let wrappable = parts.map(word => word.join(sym.zws)).join(" ")
    shrunk(w, h, size * 0.75, wrappable, unbroken: parts.flatten().join(linebreak()))
  }
}

// A card's number, at most this wide. Its box is the height of the figures, underlined or not.
#let numeral(number, size, w, fill: ink) = {
  let line = if number.underlined { (bottom: 0.04em + fill) }
  let digits = box(stroke: line, outset: (bottom: 0.085em, x: -0.04em), number.text)
  squeezed(w, text(size, weight: "bold", fill: fill, digits))
}
