"""How many of 50 well-known misspellings the first replacement mends, each word standing alone.

The lists are model-labelled.
"""

from foreword.prediction import open_predictor

PAIRS = {
    "fi": """
    enään:enää sydämmen:sydämen sydämmellinen:sydämellinen muunmuassa:muun_muassa
    kirjottaa:kirjoittaa vaikkka:vaikka mielummin:mieluummin
    kuitenki:kuitenkin itsekkin:itsekin jonnekkin:jonnekin
    tälläinen:tällainen onkelma:ongelma aggresiivinen:aggressiivinen appelsini:appelsiini
    mielenkiintonen:mielenkiintoinen ensimäinen:ensimmäinen viimmeinen:viimeinen millon:milloin
    sillon:silloin tarkottaa:tarkoittaa erillainen:erilainen samallainen:samanlainen
    kokoajan:koko_ajan paralleli:paralleeli kollekka:kollega kolleega:kollega
    resursi:resurssi prosesi:prosessi osote:osoite mahollinen:mahdollinen
    huomena:huomenna anteksi:anteeksi ystävälisesti:ystävällisesti todenäköisesti:todennäköisesti
    valitetavasti:valitettavasti henkilökohtanen:henkilökohtainen ymmärän:ymmärrän
    kysymmys:kysymys tietenki:tietenkin luultavsti:luultavasti välttämätä:välttämättä
    yleesä:yleensä oikeastan:oikeastaan esimerkisi:esimerkiksi paljo:paljon
    ravintolasa:ravintolassa syntymäpäiva:syntymäpäivä lääkari:lääkäri
    kahdeksankymentä:kahdeksankymmentä
    satelliti:satelliitti
    """,
    "es": """
    haiga:haya nesesito:necesito exhuberante:exuberante dijistes:dijiste iva:iba
    alrrededor:alrededor atravez:a_través enserio:en_serio sinembargo:sin_embargo
    desición:decisión escusa:excusa espontaneo:espontáneo espectativa:expectativa
    hechar:echar umano:humano ajuda:ayuda jente:gente cojer:coger
    elejir:elegir garage:garaje bentana:ventana vivlioteca:biblioteca havia:había
    estava:estaba tanbién:también sienpre:siempre conosco:conozco ocacion:ocasión
    divición:división exelente:excelente inecesario:innecesario concejo:consejo
    resivir:recibir prohivido:prohibido almoada:almohada zanaoria:zanahoria
    verguenza:vergüenza pinguino:pingüino examenes:exámenes dificil:difícil
    rapido:rápido despues:después aveces:a_veces porfavor:por_favor
    nadien:nadie idiosincracia:idiosincrasia preveer:prever exausto:exhausto
    consiente:consciente llendo:yendo
    """,
    "fr": """
    parmis:parmi malgrés:malgré apeller:appeler acceuil:accueil language:langage
    connection:connexion dévelopement:développement addresse:adresse apartement:appartement
    aparement:apparemment notament:notamment évidement:évidemment vraiement:vraiment
    gentillement:gentiment cauchemard:cauchemar dilemne:dilemme rénumération:rémunération
    dévellopper:développer aréoport:aéroport infractus:infarctus ortographe:orthographe
    rytme:rythme bizzare:bizarre courrir:courir mourrir:mourir
    nourir:nourrir personel:personnel professionel:professionnel traditionel:traditionnel
    interressant:intéressant occurence:occurrence ocasion:occasion agraver:aggraver
    aggrandir:agrandir apercevoire:apercevoir recueuil:recueil orgeuil:orgueil
    exeption:exception exercise:exercice sucès:succès dificile:difficile
    beacoup:beaucoup toujour:toujours aujourdhui:aujourd'hui quelquun:quelqu'un
    biensur:bien_sûr deja:déjà probleme:problème enviroment:environnement
    gouvernment:gouvernement
    """,
}

if __name__ == "__main__":
    for language, listed in PAIRS.items():
        predictor, missed = open_predictor(language), []
        pairs = [pair.replace("_", " ").split(":") for pair in listed.split()]
        for wrong, right in pairs:
            if [f.replacements[:1] for f in predictor.proofread(wrong)] != [(right,)]:
                missed.append(wrong)
        print(f"{language}: {len(pairs) - len(missed)} of {len(pairs)}. Missed:", *missed)
