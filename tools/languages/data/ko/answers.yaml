# Korean: plain answers only. Any other word makes an answer unclear.
yes: 네 | 예 | 응 | 넵 | 맞아요 | 맞습니다 | 맞아 | 그래요 | 그렇습니다 | 좋아요 | 좋습니다 | 물론이죠 | 동의합니다 | 알겠습니다 | (그렇게|진행) (해 주세요|해주세요) | 진행해 주세요 | 진행해주세요 | 부탁합니다 | 부탁드립니다
okay: ok | okay
no: 아니요 | 아니오 | 아뇨 | 아니 | 아닙니다 | 틀려요 | 싫어요
wait: 잠시만요 | 잠깐만요 | 잠깐만
filler: 감사합니다 | 고맙습니다 | 고마워요 | 아 | 음
again: 다시 진행할까요?
