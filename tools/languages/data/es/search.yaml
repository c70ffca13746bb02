# What knowledge search knows of Spanish. The English file explains each key.

stop_words:
  el la los las lo un una unos unas y e o u pero si de del a al en por para con sin sobre desde hasta entre que qué
  quien quién cual cuál cuáles como cómo cuando cuándo donde dónde cuanto cuánto cuánta cuántos cuántas es son era fue
  ser está están estoy estamos estar hay he ha han tiene tienen tengo tenemos tener puede pueden puedo podemos podría
  poder hace hacen hago hacer debo debe deben yo me mi mis nos nosotros nuestro nuestra nuestros nuestras tú te tu tus
  usted ustedes su sus se le les él ella ellos ellas este esta esto estos estas ese esa eso aquí ahí allí no ni algo
  algún alguna alguno cada también muy mucho más ya solo sí vale bueno pues hola gracias favor perdón disculpe oiga
  perfecto genial claro bien quiero quería quisiera gustaría necesito saber decir dígame pregunta preguntar
  información posible entonces
fillers: e+h+m*|e+m+|m+h*m+|a+h+|E+h+m*|Em+|Mm+
question: qué|quién|cuál(?:es)?|cómo|cuándo|dónde|adónde|cuánt[oa]s?|puedo|podemos|se puede|tienen
indirect_question: (?:saber|preguntar|decirme|dígame) si
asking: saber|pregunt\w+|decirme|dígame|información|donde|cuanto|hay
remark: yo|me|mi|necesito|quiero|estoy|por favor
errand: busco|buscando|búsca\w+|búsque\w+|recomiend\w+|resérv\w+

faq_headings:
  question: [pregunta]
  answer: [respuesta]
  topic: [tema, categoría, sección, producto]

shapes:
  address: '\b(?:[Cc]alle|[Aa]venida|[Pp]laza|[Pp]aseo|[Cc]arretera) [^.]{2,30}\d'
  opening hours: '\d ?h? a(?: las)? \d'
  phone number: '\b\d{2,5}(?:[-. ]\d{2,4}){2,4}\b'
  email: '\w@\w'
  price: '[$£€] ?\d|\d ?(?:€|euros|dólares|pesos)'
  discount: '\d ?% de descuento'

topics:
  address: dirección ubicación ubicado ubicada ubicados situado situada dónde_están dónde_queda dónde_se_encuentran
    cómo_llego cómo_llegar
  opening hours: horario abre abren abrimos abierto abierta cierra cierran cerramos cerrado
  phone number: teléfono contacto contactar llamarles llámenos
  email: correo email
  price: precio cuesta cuestan costo coste tarifa cuota cobran cuánto_vale cuánto_sale
  discount: descuento rebaja oferta promoción cupón
  payment: pago pagar_con pagar_en efectivo visa mastercard amex tarjeta_de_crédito tarjeta_de_débito paypal cheque
  installments: a_plazos financiar financiación financiamiento en_cuotas
  cancellation: cancelar cancelo cancelación anular anulación darme_de_baja
  change booking: reprogramar aplazar posponer modificar
  reservation: reserva reservar reservación cita turno
  refund: reembolso reembolsar devolver devolución devoluciones
  delivery: envío enviamos entrega entregamos entregan a_domicilio reparto
  tracking: seguimiento rastrear paquete
  abroad: extranjero internacional internacionales
  warranty: garantía
  damaged: dañado dañada roto rota defectuoso defecto
  repair: reparar reparación arreglar arreglo
  rental: alquiler alquilar rentar
  job: empleo vacante currículum
  log in: contraseña iniciar_sesión
  complaint: queja reclamación reclamo
  emergency: urgencia urgente emergencia
  insurance: seguro aseguradora copago
  identification: identificación dni pasaporte
  age limit: edad_mínima qué_edad
  children: niño niña bebé hijo hija menores guardería
  seniors: jubilado pensionista tercera_edad
  pets: mascota perro gato cachorro animal animales
  accessibility: silla_de_ruedas accesible accesibilidad discapacidad rampa
  elevator: ascensor elevador escalera
  parking: aparcamiento aparcar estacionamiento estacionar garaje parking
  bicycle: bicicleta bici
  public transport: transporte_público autobús metro tranvía
  wifi: wifi wi_fi internet
  restroom: baño aseo
  smoking: fumar tabaco cigarrillo
  luggage: equipaje maleta
  lost property: perdí perdido perdida extraviado
  language: idioma hablan inglés español intérprete
  outdoor: terraza aire_libre
  takeout: para_llevar
  vegetarian: vegetariano vegetariana vegano vegana
  allergy: alergia alérgico alérgica gluten celíaco
  alcohol: alcohol cerveza cóctel
  gym: gimnasio ejercicio
  pool: piscina alberca nadar
  laundry: lavandería lavadora tintorería
