// The rules in Italian. The translation is model-made.

export default {
  aim: {
    title: "Lo scopo",
    items: [
      "Hai un segnalino per ciascuno dei sei colori, e il tuo punteggio è quello rimasto più indietro. Un gran vantaggio nel rosso non serve a nulla se il viola è ancora alla partenza.",
    ],
  },
  turn: {
    title: "Il tuo turno",
    items: [
      "Posa una delle tue sei tessere su due caselle vuote e adiacenti. Non è necessario che tocchi qualcosa.",
      "Fai avanzare i segnalini dei punti ottenuti dalle due metà.",
      "Pesca dal sacchetto fino ad avere di nuovo sei tessere. Nessun altro le vede.",
      "Se nessuna tua tessera ha il tuo colore più basso (nessuno di essi, se più colori sono pari), puoi cambiare una volta: tutti vedono le tue tessere e ne ricevi sei nuove.",
    ],
  },
  scoring: {
    title: "I punti",
    items: [
      "Da ogni metà della nuova tessera partono cinque file diritte. Segui ciascuna finché mantiene il colore di quella metà, e prendi un punto per ogni esagono che incontri. La nuova tessera non conta mai.",
      "I sei simboli stampati sul tabellone contano come le tessere, ma non si possono coprire.",
    ],
  },
  example:
    "La metà rossa trova tre triangoli in una fila e uno in un’altra: 4 punti rossi. La metà blu trova un cerchio: 1 punto blu.",
  end: {
    title: "La fine",
    items: [
      "Si smette appena non c’è più posto per una tessera. Confrontate il segnalino più basso di ciascuno: vince il più avanzato. In parità si confronta il successivo, e così via. Chi è pari in tutti e sei divide il posto.",
      "In uno o in due si gioca dentro il primo perimetro. Il terzo giocatore apre l’anello seguente, il quarto tutto il tabellone.",
    ],
  },
  box: {
    title: "Come nella scatola",
    items: [
      "La tua prima tessera va accanto a un simbolo stampato che non ha ancora tessere vicine.",
      "I segnalini non superano 18. Ognuno che ci arriva ti dà una tessera bonus, da posare prima di pescare, che può fruttarne un’altra.",
      "Se porti tutti e sei i segnalini in fondo al tracciato, vinci subito.",
      "Il cambio viene offerto prima di pescare, e dipende dalle tessere che ti restano.",
      "A squadre si arriva a 36. Lungo la strada il segnalino si ferma a 18, e dà un bonus a entrambi i numeri.",
      "In solitario hai una tessera alla volta e arrivi a 36, con la stessa fermata a 18, ma senza bonus né cambi.",
    ],
  },
  house: {
    title: "Altri modi di giocare",
    items: {
      winner:
        "Si può giocare per la somma dei segnalini, con gli spareggi dal più basso in su, o per il segnalino più alto, con gli spareggi dall’alto in giù.",
      must_score:
        "Una tessera deve contare almeno un esagono. Se nessuna delle tue può, passi senza pescare. Quando passano tutti di fila, la partita finisce.",
      two_tiles:
        "Dopo la prima tessera ne posi una seconda, che non può toccarla. Se un posto così non c’è, ne fai a meno.",
      teams:
        "In quattro, il primo e il terzo giocatore muovono gli stessi segnalini, e così il secondo e il quarto. I compagni non vedono le tessere l’uno dell’altro.",
    },
  },
  controls: {
    title: "Comandi",
    items: [
      "Schermo tattile: tocca una tessera e poi una casella, o trascinala lì. Toccala per ruotarla, e allarga due dita per ingrandire. Solo il pulsante Posa la gioca.",
      "Mouse: clicca una tessera e poi una casella, o trascinala lì. La rotella la ruota, il clic destro inverte le metà. Cliccala di nuovo per giocarla.",
      "Tastiera: da 1 a 6 prendi una tessera, le frecce la spostano, R la ruota e F la inverte. N salta al prossimo posto e S al prossimo che fa punti; con Maiusc si va indietro. Invio la gioca, Esc la rimette a posto, + e − regolano lo zoom.",
    ],
  },
  inForce: "a questo tavolo",
};
