format: 1
name: Dust

greetings: The stage leaves you in a town with one street.

variables:
  health: {name: Health, start: 70, min: 0, max: 100, guide: "Drops when {{user}} is shot, beaten or otherwise hurt. Doctoring and sleep bring it up."}
  dollars: {name: Dollars, start: 30, min: 0, guide: "Cash on hand. Keep it in step with whatever is paid or earned."}
  respect: {name: Hattie's respect, start: 4, min: 0, max: 10, guide: "What Sheriff Hattie thinks of {{user}}. Raise it when she is impressed by courage or fair dealing, lower it when she sees cruelty or cowardice."}
  place: {name: Place, options: [saloon, jail, stable, canyon, church], guide: "Where {{user}} is."}
  kit: {name: Kit, start: [revolver, canteen, blanket], guide: "Things {{user}} carries. Add and remove as they come and go."}
  drunk: {name: Drunk, start: false, guide: "True once {{user}} has had too much liquor, until they sober up."}
