#set page(width: auto, height: auto, margin: 0pt)
#drawing(data.svg, width: data.width * 1pt)
