answers:
  sí: p[aá]s[ae]mel[ao]|(p[aá]s[ae]me|pas[ae]) la llamada|(l[ao] )?(atiendo|acepto)|con[eé]ct[ae]me
  "no": (l[ao] )?rechazo|rechazar|estoy ocupad[ao]
connected: [le he transferido, lo he transferido, la he transferido, te he transferido, le he pasado con, te he pasado con,
  le he conectado, le he comunicado con, ha sido transferido, ha sido transferida, ya está conectado, ya está conectada, ya está en la línea]
