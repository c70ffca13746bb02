# See the English file for what each key is for.
topics:
  card_number:
    [número de tarjeta, número de la tarjeta, número de su tarjeta, número de mi tarjeta, número de tu tarjeta,
     números de la tarjeta, números de su tarjeta, datos de la tarjeta, datos de su tarjeta, dieciséis dígitos, 16 dígitos]
  card: [tarjeta]
  security_code:
    [código de seguridad, número de seguridad, dígitos de seguridad, código de verificación, tres dígitos, 3 dígitos,
     tres números, tres cifras, de atrás, de detrás, reverso, dorso, parte trasera, parte de atrás, nip, clave,
     código de acceso, número secreto]
  national_id:
    [dni, d n i, nie, nif, curp, rfc, rut, cuil, cuit, cédula, seguro social, seguridad social, número de seguridad social,
     documento de identidad, documento nacional, número de documento, número de identidad, número de identificación,
     carné de identidad, carnet de identidad, pasaporte]
  password: [contraseña, palabra clave, palabra secreta, pregunta de seguridad]
  birth: [nacimiento, nací, nació, naciste, nacido, nacida, cumpleaños]
  name: [nombre, apellido, apellidos, se llama, te llamas, con quién hablo, mascota, lugar de nacimiento, ciudad]
  email: [correo, correo electrónico, dirección de correo]
  postcode: [código postal]
  phone:
    [teléfono, móvil, celular, llame, llamen, llámeme, llámenme, llámame, llamarme, llamar, mi número, su número, contacto]
  reference:
    [pedido, orden, reserva, referencia, localizador, confirmación, factura, recibo, expediente, caso, folio, seguimiento,
     envío, paquete, vuelo, artículo, producto]
  account: [cuenta, póliza, número de cliente, socio, tarjeta de regalo, tarjeta regalo]
  address: [dirección, vivo en, calle, piso, habitación]
  amount: [importe, monto, cantidad, cuánto, cuántos, cuántas, saldo, precio, pagar, pagué, debo]
  ending: [termina en, terminada en, acaba en, acabada en, últimos cuatro, cuatro últimos]
  schedule: [cita, entrega, qué hora, qué día]
  code: [código]
  message: [mensaje, recado, dígale, dile, díganle]
  again: [otra vez, de nuevo, repetir, repita, repite, resto, siguientes, no coincide]
figure_arguments: [número]
date_arguments: [fecha]
introductions: [soy, me llamo, habla, señor, señora]
inside_numbers: [letra]
is: [es]
