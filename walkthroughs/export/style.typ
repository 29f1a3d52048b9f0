// What every document shares. Strings from `data` are shown as they are, never read as markup.
#let data = json(bytes(sys.inputs.data))
#let colour(name) = rgb(data.colours.at(name))
#let soft(size, body) = text(size, fill: colour("soft"), body)
#let drawing(svg, ..options) = image(bytes(svg), format: "svg", ..options)
// Without a date, the same input gives the same bytes.
#set document(date: none)
#set text(font: "Source Sans Pro", fill: colour("ink"), lang: "en", region: "gb", ligatures: false)

