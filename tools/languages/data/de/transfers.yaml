answers:
  ja: (stellen sie|stell)( (ihn|sie|den anruf|bitte|ruhig))* durch|durchstellen|verbinden( sie( mich)?)?|annehmen|ich nehme( ihn| den anruf)? an
  nein: ablehnen|ich lehne ab|ich bin beschäftigt
connected: [ich habe Sie verbunden, ich habe Sie durchgestellt, ich habe Sie weitergeleitet, Sie sind jetzt verbunden, Sie sind nun verbunden,
  Sie sind verbunden, Sie wurden verbunden, Sie wurden weitergeleitet, Sie wurden durchgestellt, Ihr Anruf wurde weitergeleitet]
