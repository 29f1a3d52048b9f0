#set page(width: auto, height: auto, margin: 0pt)
#data.pictures.map(picture => drawing(picture.svg, width: picture.width * 1pt)).join(pagebreak())
