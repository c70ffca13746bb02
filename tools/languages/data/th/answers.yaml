# Thai: plain answers only. Any other word makes an answer unclear.
yes: ใช่ | ถูกต้อง | ถูกแล้ว | ตกลง | ได้ | ได้เลย | โอเค | ยืนยัน | แน่นอน | ครับ | ค่ะ
okay: ok | okay
no: ไม่ | ผิด
wait: เดี๋ยว | รอสักครู่ | สักครู่
filler: ขอบคุณ | มาก | แล้ว | เลย | จ้ะ
again: ให้ดำเนินการอีกครั้งไหม
