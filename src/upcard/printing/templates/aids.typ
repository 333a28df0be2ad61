// Cards to keep beside you: a person's range, and the rules in brief.

#import "look.typ": *

#let aid(card, w, h, heading, body) = {
  let u = w / 63.5
  let inner = w - 13 * u
  frame(w, h, u)
  place(top + center, dy: 6 * u, box(width: inner, height: 11 * u, heading))
  place(top + center, dy: 17.4 * u, flourish(inner, u))
  place(top + center, dy: 21.5 * u, shrunk(inner, h - 31.5 * u, 3.7 * u * calc.sqrt(h / w / 1.4), body))
  place(bottom + center, dy: -5.6 * u, squeezed(inner, text(2.4 * u, fill: bronze, style: "italic", card.deck)))
}

#let blank(w) = box(width: w, height: 1.5em, stroke: (bottom: 0.04em + grey))

#let conversions(rows) = grid(
  columns: 3, column-gutter: 0.5em, row-gutter: 0.6em, align: (right + horizon, center + horizon, left + horizon),
  ..for (cards, how, values) in rows {
    (
      text(1.1em, weight: "bold", ranged(cards)),
      text(0.85em, style: "italic", how) + h(0.4em) + arrow,
      text(1.1em, weight: "bold", fill: crimson, ranged(values)),
    )
  },
)

#let rolls(rows) = {
  let column(rows) = grid(
    columns: 3, column-gutter: 0.35em, row-gutter: 0.5em, align: (right + horizon, horizon, left + horizon),
    ..for (roll, values) in rows { (roll, text(0.7em, arrow), text(weight: "bold", ranged(values))) },
  )
  grid(columns: 2, column-gutter: 1.4em, align: top, ..rows.chunks(calc.ceil(rows.len() / 2)).map(column))
}

#let range-card(card, w, h) = {
  let u = w / 63.5
  let inner = w - 13 * u
  let heading = if card.name == none {
    place(bottom + left, dy: -1 * u, caps(2.4 * u)[Name])
  } else {
    align(horizon, text(weight: "bold", fitted(inner, 9.6 * u, 7.4 * u, card.name)))
  }
  let large = if card.range == none { blank(inner * 0.8) } else if card.heading == "Acts with" {
    fitted(inner, 12 * u, 9 * u, card.range)
  } else {
    squeezed(inner, text(if card.rolls == () { 5em } else { 1.9em }, ranged(card.range)))
  }
  let parts = (
    if card.bonus != "" {
      let bonus = if card.bonus == none { blank(5em) } else { text(1.5em, weight: "bold", card.bonus) }
      squeezed(inner, [#caps(0.72em)[Bonus] #box(inset: (left: 0.2em), bonus)])
    },
    stack(
      spacing: if card.range == none { 2.2em } else { 0.75em },
      ..if card.heading != "Range" or card.range == none { (caps(0.72em, card.heading),) },
      text(weight: "bold", large),
    ),
    if card.conversions != () { squeezed(inner, conversions(card.conversions)) },
    if card.rolls != () { squeezed(inner, rolls(card.rolls)) },
    if card.range == none and card.advice == "" { [Cards #blank(3.6em) #arrow #blank(3.6em)] },
    if card.advice != "" { text(0.88em, style: "italic", card.advice) },
    if card.draw != none {
      stack(spacing: 0.45em, caps(0.85em, fill: crimson, card.draw.first()), text(0.88em, card.draw.last()))
    } else if card.name == none {
      let tick(word) = box(square(size: 0.7em, stroke: 0.05em + grey)) + [ #word]
      text(0.88em, tick[Advantage] + [#"   "] + tick[Disadvantage])
    },
  )
  aid(card, w, h, heading, {
    set par(leading: 0.5em)
    align(center + horizon, stack(spacing: 1.35em, ..parts.filter(part => part != none)))
  })
}

#let rules-card(card, w, h) = {
  let u = w / 63.5
  let heading = align(center + horizon, stack(
    spacing: 1.8 * u, caps(2.4 * u)[Initiative], text(6 * u, weight: "bold", card.way),
  ))
  aid(card, w, h, heading, {
    set par(leading: 0.5em)
    align(left + horizon, grid(
      columns: (1.15em, 1fr), row-gutter: 1.05em, align: top + left,
      ..for (n, (lead, words)) in card.rules.enumerate(start: 1) {
        (text(weight: "bold", fill: crimson, str(n)), [#strong(lead) #words])
      },
    ))
  })
}
