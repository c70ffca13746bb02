# Vietnamese: plain answers only. Any other word makes an answer unclear.
yes: vâng | dạ | có | ừ | đúng | đúng rồi | đúng vậy | phải | chính xác | được | được rồi | đồng ý | tôi đồng ý | xác nhận
okay: ok | okay
no: không | đừng | dừng | chưa | sai
wait: khoan | chờ (một chút|chút) | đợi (một chút|chút)
filler: cảm ơn | cám ơn | ạ | nhé
again: Tôi có nên thực hiện lại không?
