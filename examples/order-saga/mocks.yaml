reserve: { reservation: r-1 }
release:
charge: { charge: c-1 }
refund:
