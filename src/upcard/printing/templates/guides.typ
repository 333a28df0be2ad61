// Whole pages: the rules sheet and the lookup table.

#import "look.typ": *
#import "cards.typ": back, face, two-ended

#let tint = if colour { ivory } else { none }
#let hairline = 0.15mm + gold

#let framed(w, h, body) = {
  at(0mm, 0mm, rect(width: w - 18mm, height: h - 18mm, radius: 3mm, stroke: 0.35mm + gold))
  at(0mm, 0mm, box(width: w - 34mm, height: h - 32mm, align(top + left, body)))
}

#let sample(card, turn) = rotate(turn, origin: bottom + center, box(
  width: 25mm, height: 35mm, radius: 1.6mm, stroke: 0.15mm + grey,
  fill: if card.kind == "back" { night } else { ivory },
  (back: back, face: face, two-ended: two-ended).at(card.kind)(card, 25mm, 35mm),
))

#let section(number, title, rules) = grid(
  columns: (33mm, 1fr), column-gutter: 3mm,
  text(1.18em, weight: "bold", fill: indigo, box(width: 0.95em, text(fill: crimson, str(number))) + title),
  pad(top: 0.1em, stack(spacing: 0.85em, ..rules.map(((lead, words)) => [#strong(lead) #words]))),
)

#let ranges(rows) = table(
  columns: (1fr,) * 8, align: center, inset: (x: 1mm, y: 2mm), stroke: hairline, fill: tint,
  ..rows.map(((bonus, values)) => stack(
    spacing: 1.6mm,
    text(9.5pt, fill: crimson, weight: "bold", bonus),
    squeezed(19.5mm, text(11.5pt, weight: "bold", ranged(values))),
  )),
)

#let rules(sheet, w, h) = framed(w, h, {
  let inner = w - 34mm
  let cards = ((kind: "back"), ..sheet.cards)
  for (n, card) in cards.enumerate() {
    place(right, dx: (n - 2) * 17mm - 6mm, dy: calc.abs(n - 1) * 0.8mm - 1mm, sample(card, (n - 1) * 11deg))
  }
  place(dy: 5mm, stack(
    spacing: 4mm,
    caps(10pt, sheet.way),
    text(36pt, weight: "bold", fill: indigo)[Initiative cards],
    text(12pt, style: "italic", sheet.deck),
  ))
  set par(leading: 0.58em)
  let sections = sheet.sections.enumerate(start: 1).map(((n, (title, rules))) => section(n, title, rules))
  place(dy: 40mm, flourish(inner, 1mm))
  let parts = sections.intersperse(line(length: 100%, stroke: hairline))
  place(dy: 42mm, shrunk(inner, h - 32mm - 79mm, 12pt, {
    for part in parts { v(1fr); block(spacing: 0.9em, part) }
    v(1fr)
  }))
  place(bottom, block(width: inner, stack(
    spacing: 2.6mm,
    align(center, caps(8pt)[Bonus and range]),
    ranges(sheet.ranges),
    align(center, text(8pt, fill: grey)[
      The card system is by Idiomdrottning: idiomdrottning.org/5e-initiative-cards. Printed with Upcard.
    ]),
  )))
})

#let lookup(sheet, w, h) = framed(w, h, {
  let named = sheet.rows.any(row => row.who != "")
  let (bonus, range, who) = (19mm, 40mm, if named { 38mm } else { 0mm })
  let moves = w - 34mm - bonus - range - who
  let conversion((cards, how, values)) = {
    [#ranged(cards)#box(inset: (x: 0.5em), text(0.85em, style: "italic", fill: grey, how) + [ ] + arrow)]
    text(fill: crimson, weight: "bold", ranged(values))
  }
  place(top + center, dy: 1mm, stack(
    spacing: 3.4mm,
    text(26pt, weight: "bold", fill: indigo)[Bonus to range],
    text(12pt, style: "italic", sheet.deck),
  ))
  set text(11.5pt)
  place(dy: 18mm, table(
    columns: (bonus, range, moves, who),
    rows: (7mm, calc.min(8.5mm, (h - 32mm - 32mm) / sheet.rows.len())),
    align: (x, _) => horizon + if x == 2 { left } else { center },
    inset: (x: 2mm, y: 0mm),
    fill: (_, y) => if calc.odd(y) { tint },
    stroke: (_, y) => (bottom: if y in (0, sheet.rows.len()) { 0.35mm + gold } else if not colour { hairline }),
    ..("Bonus", "Range", "Cards that move", if named { "Who" } else { "" }).map(title => caps(8pt, title)),
    ..for row in sheet.rows {
      (
        text(13pt, weight: "bold", fill: indigo, row.bonus),
        squeezed(range - 4mm, text(13pt, weight: "bold", ranged(row.range))),
        squeezed(moves - 4mm, row.conversions.map(conversion).join(
          text(fill: bronze, "  ·  "), default: text(fill: grey, style: "italic")[none],
        )),
        if row.who != "" { text(style: "italic", fitted(who - 4mm, 5.6mm, 11pt, row.who)) },
      )
    },
  ))
  place(bottom + center, text(weight: 600, sheet.counts))
})
