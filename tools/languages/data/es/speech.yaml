# What an utterance does. docs/languages.md explains each list. Those of answers.yaml can be named here.

# Words that show a turn to be in this language.
common: |
  el | la | que | y | en | un | una | es | son | esta | estoy | para | por | con | mi | su | yo | usted | me | se | lo | le | al | a | pero | como | cuando | donde | cual | cuanto | muy | mas | ya | hay
  quiero | quisiera | necesito | puedo | puede | podria | tengo | tiene | tienen | gustaria | hacer | cambiar | cancelar | reservar | pedir | pagar | saber | hablar | habla | espanol | ayuda
  hola | buenos | buenas | dias | tardes | gracias | favor | si | bien | claro | correcto | eso | cita | pedido | hoy | manana | semana | hora | nombre | llamo | soy | lunes | martes | miercoles | jueves | viernes

# The caller.
listening: ya veo | entiendo | comprendo | ya | pues | bueno | tomese su tiempo | no hay prisa | sin prisa | espero | aqui estoy | ja | jaja* | por favor | senor | senora | senorita | eh | em | mm | mmm* | ah | oh | hm*
asks_to_wait: |
  (puede|podria|puedes) (esperar*|aguardar) [<moment>] | me (da|das|permite|espera|esperas|regala) <moment> | necesito <moment> | (llaman|tocan|hay alguien) (a|en) la puerta | tengo otra llamada
  (dejeme|dejame|voy a|tengo que|dejeme ir a) (buscar*|traer|coger|agarrar|sacar|encontrar) [*] [*] [*] | voy [a] por (la|el|mi) * [*] | [lo|la] (estoy buscando|busco) [(la|el|mi) * [*]]
hold_announcement: |
  su llamada es [muy] importante | (permanezca|mantengase|continue|siga) (en [la] linea|a la espera|en espera) | (sera atendid*|le atenderemos|lo atenderemos) en | todos nuestros (agentes|operadores|asesores|ejecutivos) | (puest*|esta|pongo|dejo) en espera
vocative: |
  , (carino|mi amor|amor|cielo|ninos|ninas|nino|nina|chicos|mama|mami|papa|papi|abuela|abuelo) /(, *|deja|dejen|baja*|ven|vengan|calla*|no|apaga|puedes|estoy|suelta)
aside: |
  no (es|era|hablaba|hablo|le decia) (a|con|para) (usted|ti) | no (es|era|hablaba) contigo | (a usted|a ti|usted) no /, | (hablaba|le decia|le hablaba) (con|a) mi | estoy (hablando por|al|en el) telefono /, | callate | callense | callaos | shh* | chist
  (deja|suelta|dejen) eso /, | bajate de | no toques | (baja|apaga) (la tele|la musica|el volumen) | (abre|cierra) la puerta | (vete|vayan|a) a (tu cuarto|la cama) | deja a tu herman*
addresses: |
  (quiero|quisiera|queria|necesito|me gustaria) * | llamo (por|para|porque) | tengo (una (pregunta|duda|consulta)|un problema) | (me puede|puede usted|podria|puedo|podrian) * | (tienen|aceptan|abren|cierran|atienden)
  (cual|cuando|donde) (es|esta) mi | cuanto (cuesta|debo|es|tengo) | a que hora | como (puedo|hago) | digame | mi (cuenta|pedido|cita|reserva|saldo|factura)
# What transcribers write for noise or music.
invented: |
  [muchas] gracias por (ver|mirar|vernos) [el video|este video] | suscribete [al canal|a mi canal] | subtitul* [realizados|creados|hechos] por [*] [*] [*] [*] [*] [*] [*] [*] [, org] | musica | aplausos

# The agent.
acknowledgement: |
  <thanks> [por (esperar|su paciencia|la espera)] | claro [que si] | por supuesto | desde luego | como no | de acuerdo | vale | okay | [muy] bien | perfecto | entendido | entiendo | con [mucho] gusto | sin problema | no hay problema
  no se preocupe | buena pregunta | excelente | estupendo | genial | bueno | pues | entonces | y | ahora [mismo] | primero | por favor | (disculpe|perdone) [la (espera|demora)] | senor* [*] | ah | mm | mmm*
holding: |
  [solo|deme|dame|permitame|espere|espera|aguarde|sera|me tomara|tardare] [solo] <moment> [mas] | espere | aguarde | no (cuelgue|se retire) | enseguida [estoy con usted|vuelvo] | ya casi [esta|termino] | sigo (en ello|con ello) | a ver /, | veamos /,
work: |
  comprob* | comprueb* | revis* | consult* | busc* | busqu* | verific* | verifiqu* | mir* | ver | vea | chec* | chequ* | averigu* | reserv* | agend* | program* | cancel* | anul* | cambi* | actualiz* | proces* | tramit* | calcul* | envi* | transf* | registr* | confirm* | hacer* | localiz* | proced* | gestion*
promise: |
  (voy a|vamos a|dejeme|dejame|permitame|permiteme|procedo a|necesito|tengo que) [que] [lo|la] <work> | (estoy|sigo) (comprobando|revisando|consultando|buscando|verificando|mirando|procesando|tramitando|reservando|cancelando)
  [mientras] [se] [lo|la|le] (compruebo|reviso|consulto|busco|verifico|miro|checo|averiguo|reservo|tramito|cancelo|comprobare|revisare|buscare|consultare|verificare) | [lo|la] (estoy|voy a) <work>
not_now: manana | mas tarde | luego | la proxima vez | en cuanto | tan pronto | una vez | cuando (usted|me|lo) | si (usted|me|lo desea|quiere) | (en|dentro de) * (horas|dias|semanas) | un (recordatorio|correo|mensaje) | por (correo|mensaje)
states: es | son | esta | estan | tiene | hay | cuesta | aparece | encontre | he encontrado
embeds: si | que | cuando | donde | cual | cuales | como | cuanto | mientras
asks: (puede|podria) (usted|decirme|darme|indicarme|confirmarme) | me (puede|podria|dice|indica) | digame | dime | indiqueme | aviseme | necesito su
neutral: para manana | la manana | <weekday> , /<figure> | <figure> , /(<figure>|a)
weekday: lunes | martes | miercoles | jueves | viernes | sabado | domingo
lookup: compr* | revis* | consult* | busc* | busqu* | verific* | mir* | ver | chec* | averigu* | moment* | segund* | minut* | instante | esper* | aguard*

# Either.
farewell: |
  adios | chao | chau | hasta (luego|pronto|la proxima|manana|entonces|la vista) | nos vemos | cuidese | cuidate | que (le|te) vaya bien | buen viaje
  que (tenga|tengas|pase|pases) [un|una] [muy] * (dia|tarde|noche|fin de semana|semana|viaje) | (feliz|lindo|excelente) (dia|tarde|noche) /,
sign_off: |
  gracias por (llamar*|su (llamada|tiempo)|comunicarse|contactar*) [*] [*] [*] [*]
  [gracias] [,] (igualmente|usted tambien|lo mismo digo)
not_farewell: |
  (decir|decirle|decirnos) adios
  no (diga|digas) adios
