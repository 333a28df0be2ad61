// Draws the pages that it is given. Lengths arrive as millimetres.

#import "look.typ": *
#import "cards.typ": back, face, marker, two-ended
#import "aids.typ": range-card, rules-card
#import "guides.typ": lookup, rules
#import "monsters.typ": monsters

#set document(title: look.name)
#set text(font: look.fonts, fill: ink, lang: "en", region: "gb", number-type: "lining", hyphenate: false)

#let pieces = (
  back: back, face: face, two-ended: two-ended, marker: marker, range: range-card, rules-card: rules-card,
)
#let pen = 0.12mm + grey

#let put(piece, grow, ..contents) = {
  let (w, h) = piece.shape.map(side => (side + 2 * grow) * 1mm)
  let drawn = box(width: w, height: h, ..contents)
  place(dx: piece.x * 1mm - w / 2, dy: piece.y * 1mm - h / 2, rotate(piece.turn * 1deg, drawn))
}

// Each cut is marked outside the pieces at both ends, and by a speck of a cross at every corner.
#let crop-marks(corners, reach) = {
  let mark(from, to) = place(line(start: from.map(n => n * 1mm), end: to.map(n => n * 1mm), stroke: pen))
  for (x, y) in corners {
    let xs = corners.filter(corner => corner.last() == y).map(array.first)
    let ys = corners.filter(corner => corner.first() == x).map(array.last)
    let arm(outermost) = if outermost { reach } else { 0.8 }
    mark((x - arm(x == xs.first()), y), (x + arm(x == xs.last()), y))
    mark((x, y - arm(y == ys.first())), (x, y + arm(y == ys.last())))
  }
}

#let strip(marks, length) = {
  let (long, parts, label) = marks.ruler
  let ruler = box(width: long * 1mm, height: 2mm, {
    place(bottom, line(length: 100%, stroke: 0.2mm + ink))
    for n in range(parts + 1) {
      place(dx: long * 1mm * n / parts, line(length: 2mm, angle: 90deg, stroke: 0.2mm + ink))
    }
  })
  set text(7pt, fill: grey)
  box(width: length, height: 3mm, {
    place(left + horizon, [#ruler #h(1mm) #label])
    place(right + horizon, squeezed(length - 68mm, marks.caption))
  })
}

#let sheet(sheet, w, h) = {
  // All the grounds go down first, or one piece's bleed would cover its neighbour.
  for piece in sheet.pieces {
    put(piece, piece.bleed, fill: if piece.drawing.kind == "back" { night } else { ivory })
  }
  for piece in sheet.pieces {
    put(piece, 0, pieces.at(piece.drawing.kind)(piece.drawing, ..piece.shape.map(side => side * 1mm)))
  }
  let marks = sheet.marks
  if marks != none {
    let edge = marks.margin * 1mm + 2mm
    crop-marks(marks.corners, marks.reach)
    if marks.below { at(0mm, h / 2 - edge, strip(marks, w - 24mm)) } else {
      at(edge - w / 2, 0mm, rotate(-90deg, reflow: true, strip(marks, h - 24mm)))
    }
    if marks.fold {
      let dashes = (paint: grey, thickness: 0.2mm, dash: "dashed")
      at(0mm, 0mm, line(length: h - 2 * edge - 5mm, angle: 90deg, stroke: dashes))
    }
  }
}

#for leaf in json(bytes(sys.inputs.pages)) {
  let (w, h) = leaf.shape.map(side => side * 1mm)
  let draw = (sheet: sheet, rules: rules, lookup: lookup, monsters: monsters).at(leaf.drawing.kind)
  page(width: w, height: h, margin: 0mm, draw(leaf.drawing, w, h))
}
