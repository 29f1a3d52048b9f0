#set document(title: data.title)
#set page(width: 960pt, height: 540pt, margin: 0pt)
#set par(leading: 0.5em)
#let width = data.width * 1pt
#let at(y, body) = place(dx: (960pt - width) / 2, dy: y, body)

// The largest size at which the body is no higher than the room.
#let shrunk(size, room, body) = layout(area => {
  let size = size
  while size > 1pt and measure(text(size, body), width: area.width).height > room { size *= 0.93 }
  text(size, body)
})

#show heading: it => it.body
#for slide in data.slides {
  pagebreak(weak: true)
  at(20pt, block(width: width, height: 26pt, grid(
    columns: (auto, 1fr, auto),
    rows: 22pt,
    column-gutter: 22pt,
    align: bottom,
    text(24pt, weight: "bold", slide.title),
    shrunk(21pt, 22pt, heading(text(fill: colour("path"), weight: "semibold", slide.where))),
    soft(13pt, slide.subtitle + "  ·  " + slide.counter),
  )))
  at(52pt, line(length: width, stroke: 0.8pt + colour("rule")))
  at(62pt, drawing(slide.svg, width: width, alt: slide.alt))
  at(444pt, block(
    width: width,
    height: 72pt,
    inset: (x: 16pt),
    fill: colour("panel"),
    stroke: (left: 4pt + colour("change")),
    align(horizon, shrunk(20pt, 62pt, {
      slide.caption
      if slide.equations.len() > 0 {
        linebreak()
        let shown(equation) = text(fill: colour("soft"), equation.at(0) + ": ") + text(weight: "semibold", equation.at(1))
        slide.equations.map(shown).map(box).join(h(1.4em, weak: true))
      }
      if slide.note != "" { linebreak() + text(0.8em, fill: colour("bad"), weight: "semibold", slide.note) }
    })),
  ))
  at(522pt, block(width: width, align(right, soft(12pt, slide.signs))))
}
