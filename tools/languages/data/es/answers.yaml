# How callers answer a read-back. docs/languages.md explains the notation and each list.

# Without its accent, "sí" may be "if".
pause_after: sí

spellings:
  okay: ok | okey | oki | okei | oquei | o k
  esta: ta | tá / (bien|bueno)
  para: pa
  pues: pos | pus | po

# Parts of phrases.
very: muy | todo | toda | totalmente | completamente | absolutamente | perfectamente | super | bastante | justo | exactamente | mas que | re | tan | asi | ya | bien | de lo mas
good: |
  bien | correcto | correcta | correctos | correctas | perfecto | perfecta | perfectos | genial | estupendo | excelente | fenomenal | fantastico | magnifico | maravilloso | ideal | exacto
  cierto | verdad | okay | bueno | buenisimo | barbaro | chevere | bacan | bacano | padre | padrisimo | chido | guay | joya | regio | de maravilla | de lujo | de diez | de perlas | en orden | en regla | adecuado | justo | aceptable | razonable
  super | divino | lindo | espectacular | brutal | de primera | impecable | sensacional | comodo | clarisimo
clitic: lo | la | los | las | me | melo | mela | melos | le | nos | se
it: eso | esto | todo [eso] | asi | ese | esa | los datos | la informacion | la fecha | la hora | el dia | el importe | el monto
end: ", | ? | gracias | por favor | y | si | muchas"
plain_yes: si | sii* | sip | sipi | sep | simon | sisi
as_it_is: "[asi] esta [todo] (bien|perfecto|correcto) | todo (bien|correcto|perfecto) | es correcto | adelante | sin cambios | ningun (cambio|problema) | no hay problema"
moment: (un|dos|unos) (moment*|segund*|minut*|instante|ratito|rato)
fault: |
  problema* | error* | fallo* | inconveniente* | objecion* | queja* | duda | dudas | pega | pegas | lio | drama | equivocacion | cambios
relative: hijo | hija | hijos | esposa | esposo | marido | mujer | pareja | madre | padre | mama | papa | hermano | hermana | amigo | amiga | jefe | nino | nina
verb: |
  es | son | esta | estan | era | estaba | fue | tiene | tienen | va | van | ha | han | se | me | ya | llega | llego | viene | vive | queda | quedo | cambio | cambiaron | necesita | cumple | vence | puede
  me | te | os | nos | se | le | has | he | hay | tengo | soy | estoy | voy | sera | quiero | puedo
receipt: recibo | comprobante | confirmacion | recordatorio | copia | mensaje | correo | factura | enlace | etiqueta | justificante | resguardo | sms | whatsapp
do: haga | hagalo | hagala | haz | hazlo | hacelo | hagamoslo | hacerlo | hagale | confirmelo | confirmela | confirme | confirma | confirmalo | confirmala | confirmar | confirmarl* | procesel* | procesal* | tramitel* | tramital* | tramite | tramitarl* | procese

yes: |
  <plain_yes> | claro [que si|esta] | clarin* | por supuesto [que si] | desde luego [que si] | [pues|que] si | como no | correcto | correcta | exacto | exactamente | efectivamente | en efecto | afirmativo | positivo | cierto | ciertamente
  perfecto | perfectamente | de acuerdo | conforme | confirmado | confirmada | confirmo | confirmamos | acepto | aceptado | aceptamos | autorizo | autorizado | apruebo | aprobado | obvio | obviamente | evidentemente | naturalmente | definitivamente | absolutamente | totalmente | seguro [que si] | segurisim*
  sin (duda|dudas|dudarlo|lugar a dudas) [alguna] | faltaria mas | faltaba mas | por descontado | con [mucho] gusto | encantad* | trato hecho | hecho | de una | tal cual | cabal | aja | uju | ujum | aham | ajam | mhm* | mjm | mm hm* | cien por (cien|ciento) | 100 (por (cien|ciento)|%)
  adelante | dale | dele | orale | andale | andele | sale [y vale] | va que va | proceda | procede | procedamos | proceder | prosiga | siga [adelante] | sigue adelante | continue | continua | continuar | [tire|tira] para adelante | palante | vamos (alla|con (eso|ello)|adelante|a ello) | <do>
  asi (es|mismo|mero|sea|lo quiero|esta bien|quedamos) | (eso|ese|esa) (es|mismo|misma|mero|era) [todo /,] | (es|era) (eso|ese|esa|asi) [mismo|misma] /<end> | justo (eso|asi) | justamente | precisamente | eso /, | (ese|esa) es (el|la) /<end>
  [<it>] (es|son|esta|estan|estaria|seria|sera|queda|quedo|suena|se ve) [<very>] [<very>] <good> | (todo|todito) [<very>] <good> | [(me|nos)] (parece|viene|va|queda|vendria|iria|suena) [<very>] <good>
  (me|nos) (sirve|vale|conviene|funciona|cuadra|encaja|late|acomoda|gusta|encanta|parece /,) | (estoy|estamos) [<very>] (de acuerdo|conforme|conformes|segur*) | por mi [<very>] (<good>|si|adelante|vale)
  [es] [<very>] lo que (quiero|queria|pedi|necesito|necesitaba|dije|buscaba|busco|he pedido|acordamos|hablamos) | (lo|la) (tiene|tienes|ha entendido|entendio|dijo|ha dicho) [todo] bien | [usted] lo ha dicho | (tiene|tienes) (razon|mi (permiso|autorizacion|consentimiento)|luz verde)
  [le] doy mi (consentimiento|autorizacion|permiso|visto bueno) | la respuesta es [que] si | [ya] [le|te] (dije|he dicho|digo) que si | me (lo|la) (quedo|llevo) | me apunto | cuente conmigo | me temo que si
  [¿] por que no /(,|?) | [¿] por que no ? | no veo por que no | sin (cambios|objeciones) | ningun (cambio|error) | ninguna objecion | [no hay] nada que (cambiar|corregir|objetar) | no tengo (objecion*|nada que objetar)
  si /(<good>|me (parece|viene|va|sirve|queda|conviene|vale|gusta)|(es|esta|son|estan) [<very>] <good>|es (eso|ese|esa|asi|lo que|que|mi|tan amable)|no hay problema|puede (proceder|seguir|hacerlo|cancel*|cambi*|cobr*|pag*|confirm*)|me hace el favor|no (lo|la|los|las) (necesito|quiero|uso)|no (puedo|podre|podemos|voy a poder) (ir|asistir))
  (el mismo|la misma) /,
  indudablemente | por supuestisimo | clarisimo | claro claro | segurito | seguramente que si | ya lo creo | y tanto | vaya que si | a huevo | a fuerza | de ley | de cajon | sin (mas|pensarlo|reparos|falta) /, | con (todo gusto|gusto|toda seguridad|total seguridad) | sisas | nitido | exactito | correctisimo | cierto es | asimismo | de plano si | mas vale | mas bien si | obvio microbio | ni (lo dude|lo dudes|que decir) | no se diga mas | dicho y hecho | luz verde | visto bueno | lo (confirmo|autorizo|acepto|apruebo|ratifico|firmo) | ratifico | doy fe | (queda|quede) (confirmad*|asi) | (dio|ha dado|diste) en el clavo | (lo|la) (clavo|ha clavado|has clavado) | metale | metele | echele [ganas] | echale | dele (para adelante|que va|curso|no mas) | dale (que va|para adelante|cana|gas) | (vamos|vamonos) (a hacerlo|pues) | hagamos (eso|el cambio) | realicel* | efectuel* | ejecutel* | completel* | realice | efectue | me (anoto|late|sumo) | estoy (list*|dentro) /, | ahi (mismo|mero)
  si /(me (voy|mudo|cambio|urge|surgio|equivoque|interesa)|se me|es para|tiene razon|es muy|esta (muy|enferm*|car*))
  ni mas ni menos | (ni yo|yo no) lo (habria|hubiera) dicho mejor | mejor imposible | no (podria|puedo) estar mas de acuerdo | palabra por palabra | al pie de la letra | a que (espera|esperas|esperamos) [?] | no lo (dude|dudes|piense mas) | no me opongo | no (digo|le digo|voy a decir) que no | no se equivoca | no (veo|hay) (razon|motivo) para no | [ya] lo (tengo|he) (decidido|pensado|claro) | esta decidido | no me (voy a arrepentir|arrepiento) | cuantas veces (se lo|le|te) (tengo que decir|digo) [?] | no [,] (perdon|digo|espere|quiero decir) [,] [digo [,]] si ,
  [ya] esta decidido | antes de que me (arrepienta|eche atras) | ya me (oyo|escucho) | esa es la idea
  eso (mismit*|seria|sera) | [tal] [y] como [usted] (dice|dices|ha dicho|dijo|lo dice) | sigamos | continuemos | [todo] (cuadra|coincide|encaja) /, | ni lo pregunte | cuente con (ello|eso) | lo doy por (bueno|valido|hecho) | perfectisim* | de acuerdisimo | exactisim* | confirmadisim* | (doy|le doy|tiene) (el si|mi si|luz verde) | me (quedo|voy) con (eso|esa|ese) /,
  no hay que (corregir|cambiar|tocar) nada | no hay nada que (corregir|cambiar|tocar) | (ahi|alli|alla) (vivo|vivimos|es) [ahora] | esa es mi (direccion|tarjeta|cuenta) /, | (me|nos) (viene|va|queda|cae) (de (perlas|maravilla|lujo|cine|diez)|al pelo|como anillo al dedo|justo) | encarguese | gestionel* | gestional* | hagamosle | haganl* | hacele | mandale | metale pues | (tal cual|asi) (lo dijo|como dice) | si /(cuanto|cual|donde|a que hora|ya|que|claro|por favor|senor*|hij*|gracias|porque|y|<cancel>|<pay>|<change>|<do>|dale|adelante|vale|si)
  (genial|estupendo|excelente|fenomenal|buenisimo|barbaro|muy bien|de maravilla) /, | justo /, | (asi|tal) como [usted] (dijo|dice|dices|ha dicho|lo dijo) | lo (has|ha) (cogido|pillado|apuntado|anotado|captado|entendido) [todo] (bien|perfecto|perfectamente) | no (falta|sobra) nada | (eso|esto) (me|nos) (sirve|ayuda|conviene|viene (bien|genial))
  [(me|nos)] [es|queda|viene|va|resulta|sale] (mucho|muchisimo|bastante|mil veces) <better> /<end> | por eso (llamo|llamaba|le llamo|lo llamo|marco|hablo) | (quedamos|queda) (asi|en eso) | asi quedamos
  lo (has|ha) dicho [muy] bien | [si] (soy yo|servidor*) /, (que|si|la|el) | (mejor|mucho mejor) /, asi
okay: |
  [<very>] <good> | vale | venga | va | listo | ya /, | ya (esta|estuvo|va /,) | ya pues | vamos | sea | entendido | por favor /, | porfa /, | pura vida | de fabula | cheque | arre | camara | fino | creo que si | (me|nos) gustaria /, | quiero /, | (lo|la) quiero /<end>
  (sin|ningun|no hay [ningun]|no tengo [ningun]) (problema|problemas|inconveniente|lio|drama|bronca) | (puede|puedes) /,
  (me|nos) (viene|va|queda|conviene|sirve) [mucho] (mejor|mas) | mucho mejor | (asi|eso) (es|esta) mejor | mejor asi | esta /, | tira /, | tire /, | feten | de (primera|pelos|cine|una vez) /, | chevere pues | bacano | bravazo | mostro | filete | la raja | copado | barbaro | macanudo | tuanis | nitido | diez puntos | todo okay | okas | oka | sale | zas | orale pues | ahi (esta|mismo|es) | ta bien | bien ahi | eso mero | asi nomas
  no (hay|veo|tengo|encuentro|tiene|le veo) [ningun*] <fault> [alguno|alguna] | (ningun*|sin) <fault> | no (hay|veo) nada (mal|malo|raro|incorrecto) | normal /, | (ah|oh|uy|ay) [,] (claro|perfecto|por supuesto|si [,] claro) | si [,] claro /[,] (y|porque|como|ahora) | (no queda|no hay) (otra|de otra|mas remedio|remedio) | que (le vamos|se le va) a hacer | si no hay (mas remedio|de otra) | ni modo | que remedio
  sin ningun <fault> | con toda confianza
  ya [,] ya [,] /(<pay>|<cancel>|<change>|<do>|dale|esta bien)
  (ahi|alli|alla) nos vemos | nos vemos [el|la|entonces] | es lo que (dice|pone|marca) (la|el|mi) * | no esta (mal|nada mal) | (ahi|alli) (voy|vamos)
  (me lo|lo) (apunto|anoto) /, | (dejelo|dejalo|dejemoslo) asi como (dijo|dice)
  servidor* | como (de costumbre|acordamos|estaba previsto) /, | no (es|esta) (caro|tanto|mucho) /,

no: |
  no /(,|?|gracias|no|senor*|mejor|por favor|espere) | nop | nel | nones | negativo | que va | para nada | en absoluto | de ninguna manera | ni (hablar|loco|loca|de broma|pensarlo|de chiste|en broma) | jamas | mejor no | todavia no | aun no | ahora no | que no /,
  olvidelo | olvidalo | olvidese | dejelo | dejalo | dejemoslo | dejela | dejala | paso /, | alto | pare /, | para /, | detenga* | rechazo | me niego | no (quiero|deseo) (cancel*|cambi*|pag*|anul*) | si como no /, ya
correction: |
  aunque | sino | salvo | excepto | menos | en realidad | la verdad es que no | en cambio | al reves | al contrario | eso si /, | solo que | nomas que | nada mas que
  mal | incorrect* | error | equivoc* | erron* | corrij* | correg* | correccion | uy | ups | pensandolo | me arrepenti | me arrepiento | broma | quise decir | quiero decir | queria decir | digo | [yo] (dije|pedi|habia dicho) | (deberia|debe|tiene que|tendria que) (ser|decir|ir)
  que tal | y si /* | (puede|podria) ser | agreg* | anad* | como (esta|estaba) /,
  y que mas | (dos|tres) veces | el doble | que (genios|gracioso*|listos) | me quedo (con|sin|como) | paus* | a partir de | si hombre
  (el caso|la cosa|el tema|el problema) es que | lo que pasa /, | ni (lo suene|en suenos|de chiste|de cona) | (esta|estan|estas) (loc*|sonando|de broma)
  (todavia|aun) [lo|la|los|las] (uso|usamos|necesito|quiero|queremos|veo|vemos|ocupo|utilizo) | (sigo|seguimos) (usand*|queriend*|necesitand*) | ya [lo|la] (pague|pagamos|he pagado|cancele|he cancelado|cambie|hice) | (pense|pensaba|crei|creia|me dijeron|me habian dicho) que | solo (queria|pedi|debo) | me quedo /, | no tengo (tanto|eso|suficiente|saldo|fondos) | me parece (mucho|caro|raro|alto) /, | (bajeme|bajame|subame) de (plan|tarifa) | en (dos|tres) (partes|pagos)
  quiero que me (devuelvan|reembolsen)
  falta | faltan | falto | (ay|ah|oh) [,] (no|caray|rayos|chin|pucha|ostras) | (sabe|sabes) que /, | ahora que lo pienso | acabo de (acordarme|recordar|caer) | ojo | no (debo|lo pedi|es mi*)
  (esta|estaba|quedo|fue) pagad* | [lo|la] (pague|pago|pagamos|pagaron) /(ayer|la semana|el (lunes|martes|miercoles|jueves|viernes|mes)|hace|anoche) | (lo|la) paga /(el|la|mi) | (va|esta|tengo) domiciliad* | (debito|pago|cargo) automatico | es (la|el) de mi <relative> | (tarjeta|esa) [ya] no (funciona|sirve|pasa|existe) | cobro (el|hasta el|la semana)
  restando | descontando | (quitando|sin) el descuento
preference: |
  en (vez|lugar) de* | mejor | mas bien | prefiero | preferiria | prefiere | que sea | que sean
but: |
  pero | sin embargo
doubt: |
  no (se|lo se|sabria|estoy [muy|tan|del todo] segur*|entiendo|entendi|creo|le (oigo|escucho|entiendo)) | quiza | quizas | tal vez | a lo mejor | puede ser /, | puede que | capaz | igual si | probablemente | posiblemente | seguramente | mas o menos | casi | en principio | en parte | ni idea | si usted lo dice | como (quiera|sea) | da igual
  pensarlo | pensarmelo | lo (pienso|pensare|consulto|voy a pensar) | (tengo|tendria|tendre) que (pensar|consultar*|preguntar*|hablar*|ver*|revisar*|mirar*|comprobar*) | (dejeme|dejame|voy a) (consultar*|preguntar*|hablar*) | (le|te|lo|los) (llamo|aviso|marco|confirmo (luego|manana|despues)) | vuelvo a llamar | ya veremos
  repit* | repet* | otra vez | de nuevo | (como|que|cuanto|cuando) (dijo|dice|ha dicho|dijiste|era) | (dijo|dijiste|ha dicho) /* | mande /(,|?) | perdon /? | disculpe /? | (que|como|eh|por que) /? | mas despacio | se corta | se corto | deletre* | que quiere decir | a que se refiere
  hola | alo | diga | digame /, | buenos dias | buenas | me (oye|escucha|oyes|escuchas) | (le|te|lo|la) (oigo|escucho) | sigo aqui | aqui estoy | quien (habla|es|llama) | soy yo | hablar con | operador* | supervisor* | persona real | humano | ya veo | estoy (manejando|conduciendo)
  siempre (que|y cuando) | con tal | a condicion | mientras [que] no | mientras sea | a menos que | a no ser | depende | solo si | solo cuando | antes de (que|confirmar|decir|aceptar|nada|eso|pagar|cancelar) | antes /(,|digame|quiero|necesito|tengo) | primero /(,|digame|quiero|necesito|tengo|dime|dejeme) | en serio /? | (verdad|no|cierto) /? | (el|ella) dice que
  por que | (de|para) que es | (cual|que) (pedido|cita|cargo|cobro|tarjeta|reserva|pago) | (mama|mami|papa|papi|carino|amor|nino|nina) /, | (al|por|en el) telefono /, | otra (linea|llamada) | ya voy /, | a la puerta | creo que si [,] [¿] (no|verdad) | creo que si /? | espero que si | deberia /,
  ¿ que si | que si (es|esta)
  (llamo|llamaba|estoy llamando) (por|para|porque) | (estoy|lo estoy) (anotando|apuntando|mirando|revisando|leyendo|pensando) | tomo nota | ya [,] ya /, | soy /* , | bueno /? | ¿ bueno
wait: |
  espere | espera | espereme | esperame | esperate | esperese | aguarde | aguanta* | aguante* | [deme|dame|permitame|permiteme|espere|espera] <moment> | momento | momentito | momentico | no (cuelgue|cuelgues) | a ver | veamos | (ya|ahora|ahorita|enseguida) (vuelvo|vengo|regreso)
  (dejeme|dejame|permitame|voy a) (ver|mirar|pensar|revisar|comprobar|buscar|checar|chequear|verificar) [(mi|la|el) (agenda|calendario|tarjeta|cartera)]
unsure: |
  supongo | me imagino | creo /,
negation: |
  no | nunca | ni | tampoco | nada | ningun* | sin
  (no|nunca|ni|casi no) /(me|nos|lo|la|los|las|le|tengo|tenemos|estoy|estamos|voy|vamos|he|hemos|uso|hay) *
  no /(quiero|queremos) (que|*)
intent: |
  quise | pedi | he pedido | dije | dicho | digo | se /, | sabia | entiend* | creo | pienso | decid* | list* | convenc* | gusta* | interesa* | autori* | permit* | reconozco | acuerdo | recuerdo | oigo | oye | escuch* | parece | conviene | mio | mia | dinero | plata | perder | hagas | haga
  (mi|el|la|los) (mama|papa|nino|nina|ninos|mami|papi)
hedge: |
  solo | solamente | unicamente | luego | despues | hasta | todavia | la mitad | (semana|mes|ano) que viene | (proxima|proximo) (semana|mes|ano)
  (una|uno|dos|tres) de (ellas|ellos) | igual /,
condition: |
  si /(es|son|esta|estan|hay|no|fuera|fuese|tiene|tienen|puedo|pudiera|me|se|llega|sale|cuesta|incluye|cobran|queda) | cuando (tenga|cobre|me (paguen|llegue|devuelvan|confirmen)|llegue|pueda yo)
  en cuanto (cobre|tenga|me|pueda|llegue|reciba) | tan pronto como | apenas (cobre|tenga|me|pueda)
  cuando (me|nos|lo|la) [lo|la] (arreglen|reparen|manden|quiten|den|entreguen|contesten|expliquen|instalen)
other: |
  demasiado | otro | otra | otros | otras | distint* | diferente* | mas (barat*|temprano|tarde|pronto)
  (es|parece|me parece) [un poco|muy] (excesivo|un robo|un abuso|carisimo|altisimo) /,

why_cancel: |
  [ya] no [me] [lo|la|los|las] (necesito|necesitamos|uso|usamos|utilizo|ocupo|hace falta|hacen falta|sirve|sirven|veo|estoy usando) | [ya] no (lo|la|los|las) (quiero|queremos|voy a (usar|necesitar)) | ya no (quiero|me interesa|es necesari*|voy|vamos|viajo|vamos a *|voy a *) | no (voy|vamos) a (ir|viajar) | (casi|ya casi) (no|nunca) [lo|la] (voy|uso) | nunca [lo|la] (voy|uso) | no voy (nunca|casi)
  (es|era|sale|me sale|esta) demasiado car* | no [me] lo puedo (permitir|pagar) | [lo|la] (encontre|compre|consegui|he encontrado) [uno|una|otro|otra] [mas barat*] [en otr* *] | (tarda|tardaba|tardo|esta tardando) demasiado | (nunca llego|no ha llegado|no me llego) | [ya] (me siento|estoy|me encuentro) mejor | me (cambio|voy|paso) a otr*
  no me (cobren|cobre|cobres|manden|envien) [nada] mas
  (ese|esa) (dia|hora|tarde|semana) /, | (luego|despues|ya) (pido|llamo para pedir|saco|reservo|llamo para|agendo|pedire) [otra|otro] | (esta|estan|estoy|se puso|cayo) (enferm*|malit*|malo|mala)
  ya no (vivo|vivimos) (ahi|alli|alla) | (desela|deselo|dasela|daselo|densela) a (otr*|alguien) [persona|paciente|mas] | se me (quito|paso|fue) (el|la)
  que (ya no|no) (venga|vengan|pase|pasen|lo manden|la manden)
  no (quiero|voy a|pienso) (renovar*|seguir|continuar) | (hay que|toca|tengo que|estoy) (ahorrar|recortar|recortando|apretar*) | fallecio | [ya] (lo|la) (vendi|vendimos)
why_change: |
  [ya|al final] no (puedo|podre|podemos|podremos|voy a poder|vamos a poder) [ir|asistir|llegar|acudir|venir|viajar] | no (estare|estaremos|voy a estar|llego|llegamos) | (por|fue un) (error|equivocacion) | me equivoque (de|al|con) | (cambie|he cambiado) de (opinion|idea|planes) | cambio de planes
  no me (queda|quedan|quedo|entra|cabe|alcanza) | me (queda|quedan|quedo) [demasiado|muy] (pequen*|grande*|chic*|just*|cort*) | me (surgio|ha surgido|salio) [otr*] | ya no (vivo|vivimos|tengo|uso)
  (me|nos) (mudo|mudamos|mude|he mudado|hemos mudado|cambie de (casa|piso)|cambiamos de (casa|piso)|voy a mudar) | (lo|la) (pedi|compre|pague) dos veces | no (estoy|se (siente|encuentra)|me (siento|encuentro)) bien /,
  (esta|estan|la tengo) (vencid*|caducad*|bloquead*|sin (saldo|fondos)) | (esa|tarjeta) [ya] (vencio|caduco|expiro) | me (robaron|clonaron) | (estoy|estare|estamos|estaremos|salgo|me voy) (de (viaje|vacaciones)|fuera) | me (quedaron|quedaba|quedaban|van|iban|vienen|estan) [muy|un poco] (pequen*|grande*|chic*|just*|cort*|apretad*) | me (apriet*|apretaba*)
  [es] imposible | (venia|iba|quedaba|era|estaba) (fatal|mal|complicado|dificil|imposible) | trabajo /, | tengo (que trabajar|medico|turno|guardia|clase|un compromiso|una reunion) | no hay nadie | no me da (tiempo|chance) | no (alcanzo|llego) [a llegar] | me (coincide|choca|cruza) | no hay (forma|manera|modo) de

cancel: |
  cancel* | anul* | elimin* | borr* | suprim* | quit* | (de|da|dar|darme|deme|dame|dele|dala|dalo|dela|delo|darla|darlo|doy|denme|demela|demelo) de baja | (la|su) baja | cerrar* | cierr* | terminar* | termine | terminel* | finalizara | devol* | devuelv* | reembols* | desactiv* | rescind*
  (dad*|dar*|dam*) de baja
  cortar* | corte | cortel* | cortal* | cortem* | de baja | desapunt* | sacar* | saquem* | saquel*
  (libere|libera|liberar*|liberel*) | (daremos|damos|dara|dan|den|des|denl*|demosl*) de baja | bajel* | bajal* | tachel* | tachem*
  (termina|finaliza|vence|concluye|terminara) /(el|a|en) | (doy|dar|damos|da|dare) por (terminad*|finalizad*) | (retir*|revoc*|revoqu*) /(su|la|el|lo) | (retirel*|retiral*) | (queda|quedara) sin efecto | dejar sin efecto | (hag*|tramit*|proces*) la (baja|cancelacion|anulacion)
change: |
  cambi* | modific* | mover* | muev* | movel* | pasar* | pase | pasel* | pasem* | pasal* | pasam* | reprogram* | reagend* | actualiz* | actualic* | sustitu* | reemplaz* | reemplac* | traslad* | aplaz* | aplac* | pospon* | adelantar* | adelantel* | aument* | reduc* | reduzc*
  (pasa|pasara) /(de|del|a|al)
  (pasamos|pasaremos|pasara|paso) /(su|la|el|a la|al) | (lo|la|le) (pongo|ponemos|paso|pasamos) (en|al|a) | (pongame|ponme|metame|meteme) /(en|ese|esa) | correl* | corral* | recorr* | movam* | guardel* | guardal*
  (queda|quedaria|es ahora|ahora es) /(para|el) | (subo|subimos|bajo|bajamos) (su|la|el) | amplio | ampliar* | amplie*
  (pongo|ponemos|dejo|dejamos) (como|a nombre) | (pongalo|ponlo|pongala|ponla) a (ese|mi) nombre | (pasa|pasan|pasara|pasaran) a ser | adelanto /(su|la|el) | atras* /(su|la|el) | convier* | convert*
  (traslad*|reubic*|reasign*|redirij*|redirig*|ajust*|prorrog*|extiend*|extender*) | (sube|subira|baja|bajara) /(de|a) | a partir de ahora | (hag*|haz) el cambio | (suba*|subel*|subal*) /<end>
pay: |
  pagar* | pague* | paga | pagal* | pagam* | pago /(ya|ahora|con) | cobr* | cargar* | cargue* | cargal* | cargam* | abonar* | abone* | abonal* | transferir* | transfier* | enviar* | envie | enviel* | envial* | enviesel* | envia | mandar* | mandel* | mandal* | mandesel* | mande | manda | debit* /(lo|la|de) | debitel* | depositar* | deposite | depositel* | deposital* | liquid*
  mandas* | envias* | pagas* | pasal* | pasel* | pase | pasar* | gire | girel* | giral*
  (cargamos|cargaremos|cargara*|abonamos|pagamos|pagara|debitamos|debitar*|debita*|debite*) | descuent* /(lo|la|de) | descontar* | descuentel* | descontal* | (pase|pasa|pasar) la tarjeta | transferi*
  aplic* | apliqu* | abon* /(<figure>|de) | recarg* /(<figure>|su|el|le)
  (se|le) (descuenta*|descontara*|debita*|domicilia*) | (un|el|su) (pago|cargo|cobro|abono) (de|por|es de) /<figure> | (hag*|haz|realic*|efectu*) (el|la) (pago|cargo|cobro|transferencia) | consign* | ingres* /(<figure>|el|lo)
book: |
  reservar* | reserve* | reserval* | reservam* | agendar* | agende* | agendal* | agendam* | programar* | programel* | apunt* | anot* | inscrib* | comprar* | comprel* | pedir* | pidal* | renov* | renuev*
  (ahi|alli|alla) (estare|estaremos) | [si] (voy|vamos) a (ir|asistir) /,
keep: |
  manten* | conserv*
  se queda /(,|igual|como)
  no (cambie|cambies|toque|toques|mueva|le mueva) nada | no hace falta cambiar nada

question: |
  (cuando|cuanto|cuanta|cuantos|cuantas|donde|adonde|cual|cuales|quien|como|que (hora|dia|pasa|tengo|debo|necesito|hago|documentos|numero|incluye|precio)) | que /(tipo|clase)
  (hay|habra|tienen|tengo que|debo|necesito (llevar|traer|hacer|algo)|hace falta|incluye|aceptan|me (llega|llegara|van a|va a|mandan|envian|cobran|devuelven|avisan)|recibire|voy a recibir|tarda|tardara|se puede (aparcar|estacionar))
  que /(saldo|plazo|banco|horario|garantia|codigo|ventajas)
  (de|a|en|por|con|hasta|desde|para) (que /* *|cual|donde|cuando|cuanto|quien) | (hasta|a|desde) que hora | (abren|cierran|atienden|venden|trabajan|dan|hacen) /*
  [hoy] (hasta|a) que hora
  <inquiry>
  (hace|hacen|haceis|vendeis|teneis|abris|cerrais|aceptais|tiene|manejan|reparten) /(algo|envios|servicio|descuento*|a domicilio)
request: |
  (me (puede|puedes|podria|podrias|pueden|manda|mandas|envia|envias|da|das)|podria|podrias|puedo|se puede|es posible|seria posible)
  (mandeme|mandame|envieme|enviame|enviarme|mandarme|deme|dame|aviseme|avisame|avisenme) | (mande|envie|manda|envia|quiero|necesito|quisiera) (un|una|el|la) <receipt>
  y /(quiero|queria|quisiera|necesito) (ver|pedir|consultar|revisar|preguntar|hablar|hacer)
also: |
  tambien | ademas | de paso | aparte | ya que (estamos|estoy|esta) | por cierto | otra cosa | aprovech* | (otra|otro|una|uno) [*] para mi <relative>
  y (despues|luego|ahora|entonces) /[,] (quiero|queria|quisiera|necesito|me|tengo|le|puedo) | cuando (termine|acabe) | (tengo|tenia) otra (pregunta|duda|consulta|cosa) | una cosa mas | antes de que se me olvide /, | por otro lado
wish: quiero | queria | quisiera | queremos | necesito | necesitaba | me gustaria | deseo | use | usa | usar | ponga* | pon | ponl* | ponm* | busque | busca | es | son | era | eran | somos | seremos | mi (nombre|apellido|direccion|numero|correo) es | me llamo | vivo en | a nombre de
remark: |
  porque | es que | que | ya que | pues ya | ya /(<verb>|no|lo|la|le|me|tengo|tenemos|estoy|estamos|he|hemos|era|toca|pague|compre|encontre|casi) | yo | nosotros | el /<verb> | ella | me | nos | se | le | estoy | estamos | estare | estaremos | estaba | tengo | tenemos | tenia | voy | vamos a | he | hemos | acabo | acabamos | llevo | soy | trabajo | salgo | ando | ahi | alli | alla | asi | ojala | espero | usted | menos mal | hace | para que | al final
  (mi|mis|el|la|los|las|nuestr*) /* [*] <verb> | es (mi|un|una|muy|urgente|importante|para (un|una|mi|el cumple*)) | fue | ha sido | siempre | (lo|la|los|las) (necesito|compre|pedi|tengo|espero|estaba|he|voy) | no (quiero|queremos) (que se me|perder*|olvidar*|atrasar*|retrasar*|deber|recargo*|pagar (recargo*|intereses|multa)) | no (sabia|faltare|veo la hora) | antes de que (se me|venza|me (corten|cobren))
  (no|nunca|ni|casi no) /(me|nos|lo|la|los|las|le|tengo|tenemos|estoy|estamos|voy|vamos|he|hemos|uso|hay) * | (mi|mis|nuestr*) <relative> /* | (mi|mis|el|la) /* [*] (no|nunca) * | encontre | compre | consegui | cambie de | vendi | perdi | viajo | vivo /(lejos|fuera) | debo | le debo | toca | ya era hora | llego | llegue | estuve | tuve | tendre | ire | iremos | puedo ir | quedo | gasto | uso /(mucho|mas|poco) | esta (enferm*|rot*|danad*|por vencer|vencid*)
  no (vaya a ser|sea) que | antes de que /(me|se|lo|llegue|salga|venza|cierren) | si no /(me|se|nos) | cuanto antes mejor | mas vale /* | no /(quiero|queremos) (que|*)
  (esta|sale|resulta|estan) /(muy|bastante|super|carisim*|caro|cara) | (el|la|mi) /* (vencio|caduco|expiro|vence|caduca|se) | andamos | coincide
  [lo] (entiendo|comprendo|se) /,
  es [para|por|lo de|lo del] [el|la|mi|su] <purpose> | es (mi|para mi) <relative> /, | a ver si /* | se me (paso|olvido|habia (pasado|olvidado)|fue) | (olvide|me olvide) /de | (perdon|disculp*|perdone|siento) [por] (avisar*|no haber|el retraso|la demora|la tardanza) [tan tarde|con tan poco tiempo] | (una|que) (pena|lastima) | total /, | con (eso|esto) /(me|ya|queda|quedo) | de todas (formas|maneras) | ayer | anoche | recien | ya /* | todo sea por | (lo|la|los|las) /(deje|vendi|perdi|uso|usaba|tenia|vi|pago|llevo|quiero para)
  (me|nos) lo (quito|quitamos|saco) de encima | es para /(su|sus|los ninos|las|los) | (era|eran|fue) (para|de|un|una) | es (la casa|el piso|el departamento|el depto|la oficina|el trabajo) de | es donde | se (apunta*|suma*|anima*|agrega*) | no (tengo|hay|tenemos) (quien|como|con que|donde) | (hace|hacia|llevo|llevamos) /* | (antes de que|para que no|no vaya a ser que) [me|nos] [lo|la] (corten|cancelen|suspendan|quiten) | que es cuando
  no me gusta (deber|tener|quedar|estar|atrasar*|andar) | es (la|el) que (uso|utilizo|usamos|tengo) [siempre] | [es] mas o menos lo que | (quiero|necesito|prefiero) (quedar*|estar|ponerme|salir) (al (dia|corriente)|tranquil*|de eso|a paz y salvo) | (digale|dile) /(al|a la|que) | asi no tengo que * [*] [*] | con quien dejar* [a] [los|la|el|mis|mi] [nin*|hij*]
  gracias por /* | (perdon|disculp*|perdone) por /* | para /(quedar*|estar|no|poder|ponerme|salir|evitar|ahorrar|tener|ir|terminar) | es (nuestro|nuestra) | ya era hora de * | (luego|despues|ahora|ahorita) (pasa|paso|voy|va|pasamos) /(a|por|mi) | [si] no es por (vosotros|ustedes|usted|nada)
  no [me|nos] [lo|la] (vayan|vaya|van) a (cortar|cancelar|suspender|quitar) | no quiero que [me|nos] [lo|la] (corten|cancelen|suspendan|quiten)
option: |
  paypal | visa | mastercard | amex | american express | debito | credito | efectivo | bizum | oxxo | ahorro | ahorros | corriente | cheques | tarjeta (de regalo|regalo)
  negro | negra | blanco | blanca | rojo | roja | azul | verde | amarill* | gris | rosa | marron | mediana | mediano | xl | premium | basico | basica
  mensual* | semanal* | anual* | doble | plazos | cuotas
morning: |
  la manana
afternoon: |
  la tarde | la noche

thanks: "[muchas|muchisimas|mil] gracias [por (todo|su ayuda|tu ayuda|la ayuda|confirmar|avisar)] | [se|te] lo agradezco | (le|te) agradezco | muy amable | agradecid* | gracias a dios"
filler: |
  eh | ehh* | em | emm* | este | mm | mmm* | ah | ahh* | oh | ay | hm* | pues | entonces | y | e | o sea | mire | mira | oiga | oye | vaya | hombre | mujer | che | guey | wey | vea | pues nada | nada /, (si|adelante|todo) | por favor | porfa* | porfis | favor | por fin | ya | ahora [mismo] | ahorita | enseguida | de inmediato | cuanto antes | lo antes posible | de una vez | hoy mismo | nomas | no mas | sin mas | sin falta | sin miedo | tranquil* | realmente | de verdad | la verdad
  senor | senora | senorita | caballero | joven | don | dona | amigo | amiga | mijo | mija | mijit* | hijo /, | hija /, | maj* | guap* | tio | jefe | parce | compa | lamentablemente | desgraciadamente | por desgracia | ni modo | que remedio | ja | jaja*
  si (es tan amable|eres tan amable|puede|puedes|es posible|se puede|no es molestia|no le importa|me hace el favor|dios quiere) /<end> | (hagame|haga|hazme) el favor | no (se preocupe|te preocupes|hay prisa|pasa nada) | sin prisa | cuando (pueda|quiera|guste) | puede /* | puedes /* | pueden | nada mas /, | eso (es|seria) todo | hasta (luego|entonces|pronto|el|la) | nos vemos | buen dia | que tenga [un] buen dia | como (dije|le dije|quedamos|acordamos|siempre)
  (perdon|perdone|disculpe|digo) [,] /<plain_yes> , | creo que /(<as_it_is>|es|esta) | (perdon|disculpe|perdone) (por|las|la) [las|la] molestia* | puede (cancelar|cambiar*) /(hasta|gratis|sin) | cancelacion (gratuita|gratis)
  hijole | dios mio | por dios | caramba | caray | uf | bue | buah | anda | hala | ea | ala | va pues | pe | causa | weon | loco /, | vos | usted /, | mi (amor|reina|rey|vida|nina|hijo|hija|estimad*) | reina | cielo | corazon | guapa | hermano /, | mano | compadre | comadre | licenciad* | patron | maestro | si (gusta|quiere|quieres|fuera tan amable) /, | por (fa|favorcito|piedad) | de inmediato | ahorita mismo | al tiro | altiro | al toque | ya mismo | de volada | rapido | rapidito | directamente | por completo | del todo | enterit* | para siempre | de una (buena vez|vez por todas) | sin compromiso | con confianza | digamos | sabe /, | fijese | la neta | neta /, | por (ultima|tercera|segunda) vez
  adios | chao | (igual|lo mismo) que siempre | lo de siempre
  (lo demas|el resto|todo lo demas) [queda|sigue|esta|se queda] (igual|bien|como esta) | perdon | perdone | disculpe | lo siento | que pena
  que /(voy|estoy|llaman|tocan|la|lo)
  un millon | de corazon | no importa
  <very> | con (ello|eso) /,
  para mi /, | (una|otra) (cosita|preguntita) | por curiosidad | hija | hijo /(si|gracias) | chic* /, | mi (chino|china|negr*|cielo|vida) | porfavor | hoy /, | que (amable|bien|bueno|alivio) | dios (le|te) (bendiga|pague) | (sin|con) (pena|toda tranquilidad) | bueno pues
  (perdon*|disculp*) [por] (las|la) molestia* | en fin | (otra vez|para la proxima|en otra ocasion) sera | (sera|quedara|queda) para (otra|la proxima) [vez|ocasion] | nada (personal|contra (ustedes|vosotros)) | sin (ofender|rencores) | no es (su|tu) culpa | que pena con usted | no hay (prisa|apuro|afan|drama) | ostras | pucha
  muy a mi pesar | con (mucha pena|todo el dolor|dolor) | un monton | no me queda (otra|de otra) | ni hablar pues | que le vamos a hacer
  con la pena | con (mis|mil) disculpas | esta vez /,
ending: |
  [que] (acaba|termina|finaliza|acabad*|terminad*) (en|con|por) | terminacion | final /*
from: de | del | desde
to: a | al | hacia | para | por
preposition: |
  en | con | sobre
  de | del
small: |
  el | la | los | las | lo | un | una | uno | unos | mi | mis | su | sus | tu | ese | esa | eso | esos | esas | esto | esta | estos | estas | o | todo | toda | todos | todas | mismo | misma | nuevo | nueva | completo | completa | entero | dicho | terminada | termina en | acaba en | doctor | doctora | dr | dra | muy | mas
  pedido | orden | cita | turno | reserva | reservacion | pago | cambio | cargo | cobro | transferencia | compra | cancelacion | devolucion | suscripcion | plan | tarifa | cuenta | tarjeta | dinero | plata | importe | monto | total | factura | recibo | mesa | vuelo | billete | boleto | servicio | direccion | fecha | hora | horas | dia | dias | datos | talla | numero | euro* | dolar* | peso* | soles | centavos | centimos | personas | mes | meses
  ele | eme | equis | be | ce
  pavos | lucas | mangos | varos | bolivares | quetzales | colones | el que | la que | siempre | %
  horario | viaje | envio | entrega | producto | paquete | articulo | poliza | contrato | linea | cosa | opcion | precio | cuota | clase | habitacion | deposito | anulacion | operacion | tramite | gestion
detail: |
  eso | esto | lo | hora | fecha | dia | importe | monto | precio
verb_endings: eis ais amos emos imos aron eron aba aban abamos ando iendo aste iste aria eria aran
former: |
  ((el|la|los|las|mi|mis) [direccion|tarjeta|cuenta|plan|tarifa] (otr*|anterior*|viej*|antigu*|actual*|de (antes|ahora)) | (el|la|los|las) que (tengo|tenia|compre|pedi)) /[*] [*] [*] [*] [*]
new: |
  (nueva|nuevo) /(direccion|domicilio|plan|tarifa|numero|telefono|correo|fecha|cita|horario|vuelo|talla)
purpose: |
  alquiler | renta | arriendo | caser* | ninera | vecin* | sobrin* | prim* | tia | tio | niet* | regalo | cumple* | boda | colegiatura | matricula | mesada | parte
inquiry: |
  (digame|dime|me (dice|dices|puede decir|podria decir|puedes decir|recuerda)|(puede|podria|puedes) decirme|(quiero|quisiera|queria|me gustaria|necesito) saber|sabe|sabes) [si] | una (pregunta|duda|consulta) | (puedo|podre|podria) (cancel*|cambi*|devol*) (luego|despues|mas (tarde|adelante)|si)
when: |
  cuando
# With no pause after it, "no" is the negation: "no es correcto".
no_objection: |
  [no [,]] [no [,]] no , /<as_it_is>
surprise: |
  ah | ahh* | oh | ay | uf | ostras | caray | hijole | anda | vaya | pucha
better: |
  mejor | mas (comodo|facil|practico|barato|economico|conveniente|llevadero|cerca)
