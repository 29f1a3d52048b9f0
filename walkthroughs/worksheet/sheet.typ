#let sheet = data.sheet
#set document(title: sheet.title)
#set text(10.5pt)
#set par(leading: 0.55em, spacing: 0.8em)
#set block(spacing: 8pt)
#set list(spacing: 0.6em, marker: soft(1em, "•"))
#show heading.where(level: 1): set text(20pt)
#show heading.where(level: 2): set text(12pt, fill: colour("path"))
#show heading.where(level: 2): set block(above: 14pt, below: 6pt)
#let rule = 0.5pt + colour("line")
#let page-width = 174mm

// The first row holds the headings. Where there are blanks, the cells that need no answer are shaded.
#let cells(rows, ink: colour("ink"), ..options) = {
  let open = rows.any(row => none in row)
  table(
    columns: rows.first().len(),
    rows: if open { (auto, 19pt) } else { auto },
    align: center + horizon,
    inset: (x: 7pt, y: 4pt),
    stroke: rule,
    fill: (x, y) => if y == 0 { colour("panel") } else if open and rows.at(y).at(x) == "" { colour("rule") },
    ..options,
    table.header(..rows.first().map(strong)),
    ..rows.slice(1).map(row => row.enumerate().map(((x, cell)) => {
      if cell == none { none } else if x == 0 { strong(cell) } else { text(fill: ink, cell) }
    })).flatten(),
  )
}

#let spread(rows) = (if rows.first().first() == "" or not sheet.grid { auto } else { 98pt },) + (1fr,) * (rows.first().len() - 1)

#let room(height, ..body) = rect(
  ..body,
  width: 100%,
  height: height,
  radius: 4pt,
  stroke: (paint: colour("line"), thickness: 0.5pt, dash: "dashed"),
)

#let asked(task, given) = {
  let listed = task.table.len() > 0 and task.table.at(1).first() == none
  if listed {
    // A list of itemsets is narrow, and leaves room to work beside it.
    let widths = task.table.first().map(name => if name.len() > 10 { 98pt } else { 64pt })
    let lines = cells(task.table, columns: widths)
    if sheet.grid and sheet.transactions.first().all(name => name.len() < 4) and task.table.len() <= 26 {
      context grid(columns: (auto, 1fr), column-gutter: 10pt, lines, room(measure(lines).height, align(right, given)))
    } else {
      cells(task.table, columns: (1fr, ..widths.slice(1)))
    }
  } else if task.table.len() > 0 {
    cells(task.table, columns: spread(task.table))
  }
  if task.fills { block(height: 1fr, room(100%)) }
}

#let answered(task) = {
  if task.table.len() > 0 {
    block(breakable: false, cells(task.table, ink: colour("change"), columns: spread(task.table)))
  }
  if task.figures.len() > 0 {
    align(center, par(spacing: 8pt, leading: 8pt, task.figures.map(figure => box(
      baseline: top,
      drawing(figure.svg, width: calc.min(figure.width * 0.66pt, page-width, figure.width / figure.height * 220mm), alt: figure.alt),
    )).join(h(18pt, weak: true))))
  }
  text(9.5pt, list(..task.working))
}

#{
  set page(
    paper: "a4",
    margin: (x: 18mm, top: 16mm, bottom: 18mm),
    footer: context soft(8.5pt, "UFPM Lab · " + sheet.title + " · " + sheet.name + h(1fr) + counter(page).display()),
  )
  grid(columns: (1fr, auto), align: bottom, heading(level: 1, sheet.title), soft(11pt, sheet.name + " · " + sheet.marks))
  line(length: 100%, stroke: 1pt + colour("ink"))
  grid(
    columns: if sheet.grid { (1fr, auto) } else { 1 },
    gutter: if sheet.grid { 20pt } else { 10pt },
    {
      if not sheet.key { block(above: 0pt, below: 14pt, pad(top: 14pt)[Name #box(width: 1fr, line(length: 100%, stroke: rule))]) }
      par(sheet.setting)
      if sheet.key { soft(9.5pt, sheet.origin) }
    },
    cells(sheet.transactions, align: if sheet.grid { center + horizon } else { left }),
  )
  // Verifying needs the transactions, which by then are overleaf.
  let given = if not sheet.key and sheet.transactions.first().len() <= 7 and sheet.tasks.any(task => task.new-page) {
    text(9pt, cells(sheet.transactions, inset: (x: 5pt, y: 3pt)))
  }
  for (number, task) in sheet.tasks.enumerate(start: 1) {
    if not sheet.key and task.new-page { pagebreak() }
    heading(level: 2, str(number) + ".  " + task.title + h(1fr) + soft(10pt, text(weight: "regular", task.marks)))
    block(sticky: true, task.prompt)
    if sheet.key { answered(task) } else { asked(task, given) }
  }
  if sheet.key and sheet.mistakes.len() > 1 {
    heading(level: 2, "Usual mistakes, for marking")
    set text(9pt)
    table(
      columns: (2fr, auto, auto, 3fr),
      inset: 4pt,
      stroke: (x, y) => (bottom: rule),
      table.header(..sheet.mistakes.first().map(strong)),
      ..sheet.mistakes.slice(1).flatten(),
    )
  }
}
