// The rules of Gizmos in Italian. The translation is model-made.

/** @type {import("../../types.js").RulesText} */
export default ({ target, start, start_black, chain }) => [
  {
    title: "L’idea",
    text: [
      "Sei un inventore con il banco vuoto. Spendi pezzi per costruire congegni, che danno punti e procurano altri pezzi. Vince chi alla fine ha più punti.",
      "È un gioco di Tinkertable, da due a quattro persone, e non quello in scatola con lo stesso nome. Niente è segreto, tranne le prossime carte dei mazzi.",
    ],
    figure: "colours",
  },
  {
    title: "Preparazione",
    text: [
      "Ognuno riceve un inventore, e si scoprono tre carte per ogni livello.",
      [
        start === "even"
          ? "Tutti partono con un pezzo di ogni colore."
          : "Chi inizia parte con un pezzo di ogni colore, il secondo con due, e così via.",
        ...(start_black ? [] : ["A questo tavolo il nero è escluso."]),
      ].join(" "),
    ],
  },
  {
    title: "Nel tuo turno fai una cosa",
    text: [
      [
        "Prendi pezzi dalla ciotola: due dello stesso colore, oppure un rosso, un blu, un verde e un giallo. Il nero non si può prendere: lo danno solo le abilità.",
        "Costruisci una carta delle file o della tua mano, pagando esattamente i pezzi indicati in basso. Entra nella tua macchina.",
        "Prenota una carta delle file. È gratis, e nessun altro potrà costruirla. La tua mano è scoperta e non ha limiti.",
        "Usa l’abilità del tuo inventore. La carta resta di traverso fino al tuo prossimo turno, quando potrai usarla di nuovo.",
      ],
      "Un posto vuoto in una fila si riempie subito, finché dura il suo mazzo.",
      "Nella tua scorta stanno 20 pezzi. Se finisci il turno con di più, scegli quali restituire.",
    ],
  },
  {
    title: "Leggere una carta",
    text: [
      "La fascia mostra il colore della carta e il suo livello, che è anche il suo valore in punti. In basso c’è il prezzo. In mezzo, i suoi poteri:",
    ],
    figure: "example",
  },
  {
    title: "I simboli",
    text: [
      "La freccia agisce una volta, quando costruisci la carta. L’ingranaggio lavora per il resto della partita, a cominciare dalla freccia della carta stessa. Il sigillo con il più si conta alla fine.",
    ],
    figure: "legend",
  },
  {
    title: "Catene",
    text: [
      "Ogni pezzo che prendi, ricevi o scegli aziona tutti i tuoi congegni che aspettano quel colore. I pezzi che producono azionano a loro volta gli altri tuoi congegni, ma mai quello che li ha prodotti.",
      chain === "once"
        ? "A questo tavolo un congegno scatta una sola volta per catena, e ogni pezzo che prendi, ricevi o scegli avvia una nuova catena. Con due produttori di blu, prendere due blu te ne dà sei."
        : "Così un produttore di blu raddoppia i tuoi pezzi blu, e due si alimentano a vicenda finché la scorta è piena.",
      "Ciò che prendi, ricevi o scegli arriva sempre. Ciò che un congegno produce va perso se hai già 20 pezzi.",
    ],
  },
  {
    title: "Altre abilità",
    text: [
      "Alcuni set di carte hanno di più. Se una carta o questa sezione contraddice le altre regole, prevale. Contano solo i congegni che hai costruito e il tuo inventore, mai le carte in mano.",
      [
        "Il fulmine è un innesco. Agisce ogni volta che costruisci, prenoti o usi l’inventore, secondo quanto indica, anche tramite un’abilità. Agisce prima della freccia della nuova carta o dell’abilità dell’inventore, e mai per la propria costruzione. Più inneschi agiscono nell’ordine del set.",
        "L’otto coricato è un’abilità permanente, e queste si sommano. Il limite della tua scorta sostituisce ovunque il 20, e resta tra 5 e 60. Uno sconto non porta nessun colore sotto lo 0. I pezzi jolly pagano ciò che manca dopo che ogni colore ha pagato per sé, nell’ordine rosso, blu, verde, giallo, nero.",
        "Un congegno che produce più pezzi li produce uno alla volta, in quello stesso ordine. Se devi restituire dei pezzi, restituisci quelli che hai.",
        "Un sigillo senza il più dà punti subito. Un sigillo rosso toglie punti alla fine, anche sotto lo 0. Per la corona serve almeno una di quelle cose, e basta essere primi a pari merito.",
      ],
    ],
    figure: "further",
  },
  {
    title: "La fine",
    text: [
      `Il giro in cui qualcuno costruisce il congegno numero ${target} è l’ultimo, e si gioca fino in fondo. La partita finisce anche quando tutte le carte sono costruite, o dopo dieci giri in cui nessuno costruisce.`,
      "Somma i livelli dei tuoi congegni, i loro bonus e quello del tuo inventore. I bonus contano solo la tua macchina e la tua scorta, e le carte rimaste in mano non valgono nulla. A pari punti vince chi ha più congegni di livello 3, poi di livello 2, poi di livello 1; oltre, il posto è condiviso.",
    ],
  },
  {
    title: "A questo tavolo",
    onScreen: true,
    text: [
      [
        "Scegli una carta, una manciata di pezzi o il tuo inventore. La tua pedina segna la scelta, e la barra mostra che cosa darebbe. Non succede nulla finché non confermi.",
        "Una carta con la spunta si può costruire. Le etichette rosse dicono quanti pezzi ti mancano.",
        "Passa il puntatore su una carta, o tienila premuta, per leggerla a parole.",
        "Con la tastiera: Tab e le frecce spostano, Invio sceglie e poi conferma, Esc annulla. I tasti da 1 a 5 scelgono dalla ciotola, o il colore da restituire.",
      ],
    ],
  },
];
